"""The Scenes and Lessons menus."""

from collections.abc import Callable
from functools import partial

from gui.core.document import scene_edits
from gui.core.document.document import Document
from gui.core.io.course import lessons
from gui.presenter.commands import PresenterCommands
from gui.session import Session
from gui.widgets.basic import literal
from gui.workflows.documents import Documents
from gui.workflows.scenes import SceneCommands

from .command import Command, Menu


def scene_menu(
    session: Session, scenes: SceneCommands, presenting: PresenterCommands, insert: Menu
) -> Menu:
    def arranging(
        name: str,
        text: str,
        keys: str,
        change: Callable[[Document], Document],
        enabled: Callable[[], bool],
        short: str = "",
        help: str = "",
    ) -> Command:
        run = partial(session.edit_scenes, text.replace("&", "").lower(), change)
        return Command(name, text, keys, run, help, enabled=enabled, short=short)

    def moved(steps: int, document: Document) -> Document:
        return scene_edits.move(document, document.place + steps)

    def is_lesson() -> bool:
        return session.document.is_lesson

    def is_changed() -> bool:
        return any(map(session.document.is_changed, session.document.group))

    def can_turn(steps: int) -> Callable[[], bool]:
        return lambda: 0 <= session.document.place + steps < len(session.document.groups)

    def is_reveal() -> bool:
        return session.scene.slide.is_reveal

    def delete_scene(document: Document) -> Document:
        return scene_edits.delete(scene_edits.go_to(document, document.group.start))

    talk = presenting.talk

    return Menu("&Scenes", [
        Command("present", "&Present", "F11", presenting.toggle,
                "Full screen, for a lecture; Esc ends it"),
        Command("present all", "Present from the &first scene", "F5",
                partial(presenting.start_at, 0)),
        Command("present scene", "Present from the start of this s&cene", "Shift+F5",
                lambda: presenting.start_at(session.document.place)),
        Command("conceal", "&Hide the boundary, while presenting", "K",
                lambda: session.conceal(not session.conceals), "Show the points alone",
                lambda: session.conceals, lambda: presenting.is_on, "Hide"),
        Command("next scene", "&Next scene or reveal", "PgDown", talk.forward,
                enabled=lambda: presenting.is_on or talk.can_go_forward, short="Next"),
        Command("previous scene", "Pre&vious scene or reveal", "PgUp", talk.back,
                enabled=lambda: talk.can_go_back),
        None,
        Command("add scene", "&Add scene…", "Ctrl+M", scenes.add_scene,
                "Capture what is on screen as a scene of a lesson", short="Add scene"),
        Command("add reveal", "Add reveal…", "Ctrl+Alt+R", scenes.add_reveal,
                "Capture what is on screen as this scene's next click", enabled=is_lesson,
                short="Add reveal"),
        insert,
        Command("edit scene", "&Title and caption…", "Ctrl+I", scenes.edit_scene,
                "Edit the title and the caption", enabled=is_lesson, short="Edit"),
        arranging("duplicate scene", "D&uplicate scene", "Ctrl+Alt+M", scene_edits.duplicate,
                  is_lesson),
        arranging("scene up", "Move scene &earlier", "Ctrl+PgUp", partial(moved, -1), can_turn(-1)),
        arranging("scene down", "Move scene later", "Ctrl+PgDown", partial(moved, 1), can_turn(1)),
        arranging("delete scene", "&Delete scene", "Ctrl+Shift+Del", delete_scene, is_lesson),
        arranging("delete reveal", "Delete reveal", "Ctrl+Alt+Shift+R", scene_edits.delete,
                  is_reveal),
        None,
        arranging("reset scene", "&Reset scene", "F12 0", scene_edits.reset, is_changed, "Reset",
                  "Back to the scene as it was prepared"),
        arranging("reset scenes", "Reset all &scenes", "Shift+F12", scene_edits.reset_all,
                  is_lesson),
        arranging("keep scene", "&Keep the changes", "Ctrl+Return", scene_edits.keep, is_changed,
                  "Keep", "Make this the prepared scene"),
    ])  # fmt: skip


def lesson_menu(documents: Documents) -> Menu:
    def lesson(number: int, title: str) -> Command:
        text, key = f"{number + 1}. {literal(title)}", f"Ctrl+U,{chr(ord('A') + number)}"
        return Command(f"lesson:{title}", text, key, partial(documents.open_lesson, title))

    return Menu("&Lessons", [lesson(*numbered) for numbered in enumerate(lessons())])
