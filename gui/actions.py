"""Every command, in one table that feeds the menus, the toolbar, the keys and the help."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from algorithms.generators import GENERATORS
from algorithms.projections import PROJECTIONS
from gui.canvas.canvas import Canvas
from gui.canvas.tools import TOOLS
from gui.dialogs.split import split_data
from gui.files.course import lessons
from gui.filing.describing import Describing
from gui.filing.documents import Documents
from gui.filing.exports import Exports
from gui.filing.projecting import Projecting
from gui.model import edits, scene_edits
from gui.model.document import MAX_PANES, MODELS, Document
from gui.model.examples import EXAMPLES
from gui.model.generating import generate
from gui.model.layers import LAYERS
from gui.model.view import extent_around
from gui.panels import classes
from gui.panels.results import PANELS
from gui.panels.widgets import literal
from gui.playback import Playback
from gui.presenter import Presenting
from gui.session import Session


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    keys: str  # alternatives are separated by spaces
    run: Callable[[], object]
    help: str = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    short: str = ""  # the text on a button


@dataclass(frozen=True)
class Menu:
    title: str
    entries: "list[Entry]"


Entry = Command | Menu | None  # None is a separator
RECENT = "Open &recent"


def file_menu(
    documents: Documents, projecting: Projecting, exports: Exports, close: Callable[[], object]
) -> Menu:
    predictions = partial(exports.dataset, with_predictions=True)
    return Menu("&File", [
        Command("new", "&New", "Ctrl+N", documents.new),
        Command("open", "&Open…", "Ctrl+O", documents.open),
        Menu(RECENT, []),
        Command("open folder", "Open a folder of pictures…", "Ctrl+Alt+O", projecting.open_folder),
        Command("open picture", "Open a picture for SVD…", "Ctrl+Alt+P", projecting.open_picture),
        Command("save", "&Save", "Ctrl+S", documents.save),
        Command("save as", "Save &as…", "Ctrl+Shift+S", partial(documents.save, ask=True)),
        None,
        Command("export", "Export &figure…", "Ctrl+E", exports.figure, short="Export"),
        Command("export slides", "Export all sc&enes…", "Ctrl+Shift+E", exports.slides,
                "A PDF with a page a scene, or numbered pictures", short="Export all",
                enabled=lambda: exports.session.document.is_lesson),
        Command("export data", "Export &dataset…", "Ctrl+D", exports.dataset),
        Command("export predictions", "Export with &predictions…", "Ctrl+Shift+D", predictions),
        Command("export reduced", "Export the c&omponents…", "Ctrl+Alt+D", exports.reduced,
                enabled=lambda: exports.session.scene.view.reduction is not None),
        Command("export model", "Export &model…", "Ctrl+Shift+M", exports.model),
        None,
        Command("quit", "&Quit", "Ctrl+Q", close),
    ])  # fmt: skip


def edit_menu(session: Session, documents: Documents, exports: Exports) -> Menu:
    def select_all() -> None:
        session.choose_tool("select")
        session.select(np.arange(len(session.scene.dataset)))

    def delete() -> None:
        session.edit("delete", edits.delete_points, session.selection)

    def clear() -> None:
        session.edit("clear", edits.clear)

    def tool(name: str) -> Command:
        it, choose = TOOLS[name], partial(session.choose_tool, name)

        def has_meaning() -> bool:
            return not (it.adds and session.scene.view.reduction)

        return Command(
            name, it.title, it.key, choose, it.help, lambda: session.tool == name, has_meaning
        )

    return Menu("&Edit", [
        Command("undo", "&Undo", "Ctrl+Z", session.undo,
                enabled=lambda: bool(session.history.undo_text)),
        Command("redo", "&Redo", "Ctrl+Shift+Z Ctrl+Y", session.redo,
                enabled=lambda: bool(session.history.redo_text)),
        None,
        Command("copy figure", "&Copy figure", "Ctrl+C", exports.copy_figure),
        Command("copy data", "Copy &dataset", "Ctrl+Shift+C", exports.copy_dataset),
        Command("paste", "&Paste dataset", "Ctrl+V", documents.paste),
        None,
        *map(tool, TOOLS),
        Command("snap", "Snap to &grid", "G", lambda: session.set_snap(not session.snap),
                checked=lambda: session.snap),
        None,
        Command("select all", "Select a&ll", "Ctrl+A", select_all),
        Command("delete", "Delete selection", "Del Backspace", delete,
                enabled=lambda: len(session.selection) > 0),
        Command("clear", "Clear all points", "Ctrl+Del", clear),
    ])  # fmt: skip


def data_menu(session: Session, documents: Documents, canvas: Canvas) -> Menu:
    def example(number: int, name: str) -> Command:
        load = partial(documents.load_example, name)
        return Command(f"example:{name}", name, f"Alt+{number}", load, f"Load the {name} example")

    def pick(number: int) -> Command:
        return Command(
            f"class:{number}",
            f"Number {number + 1}",
            str(number + 1),
            partial(classes.pick_class, session, number),
            checked=lambda: session.current_class == number,
            enabled=lambda: number < len(session.scene.dataset.classes),
        )

    def swap() -> None:
        rows = session.selection
        session.edit("swap", edits.mark_as_test, rows, not session.scene.dataset.test[rows].all())

    def generator(number: int, name: str) -> Command:
        def run() -> None:
            session.replace_data("generate", generate, name)
            session.look(edits.open_panel, "generator")

        key = f"Ctrl+G,{chr(ord('A') + number)}"
        return Command(f"generator:{name}", GENERATORS[name].title, key, run)

    return Menu("&Data", [
        Menu("&Examples", [example(*numbered) for numbered in enumerate(EXAMPLES, start=1)]),
        Menu("&Generate", [generator(*numbered) for numbered in enumerate(GENERATORS)]),
        Command("columns", "Choose c&olumns…", "Ctrl+L", documents.choose_columns,
                enabled=lambda: documents.reading is not None),
        None,
        Command("test", "Draw &test points", "Ctrl+T",
                lambda: session.set_draws_test_points(not session.draws_test_points),
                "New points are test points: hollow, and unseen by every fit",
                lambda: session.draws_test_points, short="Test"),
        Command("mark test", "Swap the selection between training and test", "Ctrl+Shift+T", swap,
                enabled=lambda: len(session.selection) > 0),
        Command("split", "&Split into training and test…", "Ctrl+P",
                partial(split_data, canvas, session)),
        Command("test file", "Test points from a &file…", "Ctrl+Shift+O", documents.open_test_rows),
        Command("resample", "Resample", "Ctrl+B", partial(session.look, edits.resample)),
        None,
        Menu("&Class to draw, or to give the selection", [pick(number) for number in range(9)]),
        Command("add class", "&Add class", "Ctrl+K", partial(classes.add_class, session),
                "Add a class", short="+"),
        Command("rename class", "Re&name class…", "Ctrl+R",
                lambda: classes.rename_class(session, canvas, session.current_class)),
        Command("remove class", "&Remove class, with its points", "Ctrl+Shift+K",
                lambda: classes.remove_class(session, session.current_class)),
    ])  # fmt: skip


def classifier_menu(session: Session, playback: Playback) -> Menu:
    def classifier(number: int, name: str) -> Command:
        return Command(
            f"classifier:{name}",
            MODELS[name].title,
            f"Ctrl+{number}" if number < 10 else f"Ctrl+Alt+{number - 9}",
            lambda: session.edit("choose classifier", edits.choose_classifier, name),
            MODELS[name].summary,
            lambda: session.scene.pane.classifier == name,
        )

    def standardises() -> bool:
        return session.scene.pane.standardises(session.scene.dataset)

    def turn(steps: int) -> None:
        session.edit("set a parameter", edits.turn_main_parameter, steps)

    def compares() -> bool:
        return len(session.scene.panes) > 1

    def next_pane() -> None:
        session.look(edits.activate_pane, session.scene.active + 1)

    def has_dial() -> bool:
        return session.scene.pane.new_model().main_parameter() is not None

    def playing(name: str, text: str, keys: str, run: Callable[[], object]) -> Command:
        return Command(name, text, keys, run, enabled=lambda: playback.run is not None)

    return Menu("&Classifier", [
        *(classifier(*numbered) for numbered in enumerate(MODELS, start=1)),
        None,
        Command("more", "Raise k, or the main setting", "]", partial(turn, 1),
                "Raise k, or the main setting", enabled=has_dial, short="+"),
        Command("less", "Lower it", "[", partial(turn, -1),
                "Lower k, or the main setting", enabled=has_dial, short="−"),
        Command("standardise", "&Standardise", "Z",
                lambda: session.edit("standardise", edits.set_standardise, not standardises()),
                checked=standardises),
        None,
        Command("compare", "&Compare: add a canvas", "Ctrl+Right",
                lambda: session.edit("add a canvas", edits.add_pane),
                "Another canvas on the same points, with a classifier of its own",
                enabled=lambda: len(session.scene.panes) < MAX_PANES),
        Command("uncompare", "Close this canvas", "Ctrl+Left",
                lambda: session.edit("close a canvas", edits.remove_pane), enabled=compares),
        Command("next pane", "Next canvas", "Ctrl+Down", next_pane, enabled=compares),
        None,
        playing("play", "&Play or pause", "P", playback.toggle),
        playing("forward", "One update forward", ".", partial(playback.step, 1)),
        playing("back", "One update back", ",", partial(playback.step, -1)),
        playing("pass", "To the end of the pass", "/", playback.next_pass),
        playing("start", "To the start", "Home", partial(playback.go_to, 0)),
        playing("end", "To the result", "End", lambda: playback.go_to(playback.length)),
        playing("faster", "Faster", ">", partial(playback.change_speed, 1)),
        playing("slower", "Slower", "<", partial(playback.change_speed, -1)),
        playing("go on", "Go on for ten times the passes, or stop", "O", playback.go_on_or_stop),
    ])  # fmt: skip


def view_menu(session: Session, projecting: Projecting, canvas: Canvas) -> Menu:
    def layer(name: str) -> Command:
        def toggle() -> None:
            session.edit(f"switch {it.title.lower()}", edits.show_layer, name, not shown())

        def shown() -> bool:
            return session.scene.pane.shows(name)

        def applies() -> bool:
            return it.applies(session.scene.pane.kind)

        it = LAYERS[name]
        return Command(f"layer:{name}", it.title, it.key, toggle, it.help, shown, applies)

    def panel(number: int, name: str) -> Command:
        show = partial(session.look, edits.open_panel, name)
        return Command(f"panel:{name}", PANELS[name].title, f"F{number}", show)

    def fit() -> None:
        session.look(edits.look_at, extent_around(session.shown.points))

    def toggle_scales() -> None:
        session.look(edits.set_equal_scales, not equal())
        fit()

    def projection(number: int, method: str | None) -> Command:
        title = PROJECTIONS[method].title if method else "Two features"
        show = partial(projecting.view_through, method)
        return Command(f"project:{method or 'features'}", title, f"Ctrl+J,{number}", show)

    def equal() -> bool:
        return session.scene.view.equal_scales

    return Menu("&View", [
        Command("fit", "&Fit to data", "F", fit),
        Command("zoom in", "Zoom &in", "+ =", partial(canvas.zoom, 1.25)),
        Command("zoom out", "Zoom &out", "-", partial(canvas.zoom, 0.8)),
        Command("equal", "&Equal axis scales", "Q",
                toggle_scales, checked=equal),
        Menu("&Axes", [
            *(projection(*numbered) for numbered in enumerate((None, *PROJECTIONS))),
            Command("standardise first", "Standardise before projecting", "Shift+Z",
                    projecting.toggle_standardising),
        ]),
        None,
        *map(layer, LAYERS),
        None,
        *(panel(*numbered) for numbered in enumerate(PANELS, start=2)),
    ])  # fmt: skip


def scene_menu(session: Session, describing: Describing, presenting: Presenting) -> Menu:
    def arranging(
        name: str,
        text: str,
        keys: str,
        change: Callable[[Document], Document],
        enabled: Callable[[], bool],
        short: str = "",
        help: str = "",
    ) -> Command:
        run = partial(session.arrange, text.replace("&", "").lower(), change)
        return Command(name, text, keys, run, help, enabled=enabled, short=short)

    def moved(steps: int, document: Document) -> Document:
        return scene_edits.move(document, document.at + steps)

    def is_lesson() -> bool:
        return session.document.is_lesson

    def is_changed() -> bool:
        return session.document.is_changed(session.document.at)

    def can_turn(steps: int) -> Callable[[], bool]:
        return lambda: 0 <= session.document.at + steps < len(session.document.scenes)

    def turning(name: str, text: str, keys: str, steps: int) -> Command:
        return Command(
            name,
            text,
            keys,
            partial(presenting.turn, steps),
            enabled=lambda: presenting.is_on or can_turn(steps)(),
        )

    return Menu("&Scenes", [
        Command("present", "&Present", "F11 Shift+F5", presenting.toggle,
                "Full screen, for a lecture; Esc ends it"),
        Command("conceal", "&Hide the boundary, while presenting", "K",
                lambda: session.conceal(not session.conceals), "Show the points alone",
                lambda: session.conceals, lambda: presenting.is_on, "Hide"),
        turning("next scene", "&Next scene or reveal", "PgDown", 1),
        turning("previous scene", "Pre&vious scene or reveal", "PgUp", -1),
        None,
        Command("add scene", "&Add scene…", "Ctrl+M", describing.add_scene,
                "Capture what is on screen as a scene of a lesson", short="Add scene"),
        Command("edit scene", "&Title and caption…", "Ctrl+I", describing.edit_scene,
                "Edit the title and the caption", enabled=is_lesson, short="Edit"),
        arranging("duplicate scene", "D&uplicate scene", "Ctrl+Alt+M", scene_edits.duplicate,
                  is_lesson),
        arranging("scene up", "Move scene &earlier", "Ctrl+PgUp", partial(moved, -1), can_turn(-1)),
        arranging("scene down", "Move scene &later", "Ctrl+PgDown", partial(moved, 1), can_turn(1)),
        arranging("delete scene", "&Delete scene", "Ctrl+Shift+Del", scene_edits.delete, is_lesson),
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


def help_menu(show_keys: Callable[[], object]) -> Menu:
    return Menu("&Help", [Command("keys", "&Mouse and keys", "F1", show_keys)])
