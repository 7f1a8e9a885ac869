"""The Classifier menu, with playback."""

from collections.abc import Callable
from functools import partial

from algorithms.catalogue import MODELS
from gui.core.document import edits
from gui.core.document.scene import MAX_PANES
from gui.playback import Playback
from gui.session import Session
from gui.widgets.basic import literal
from gui.workflows.estimators import EstimatorCommands
from gui.workflows.user_files import TEMPLATES, UserFiles

from .command import Command, Menu


def classifier_menu(
    session: Session, playback: Playback, estimators: EstimatorCommands, user_files: UserFiles
) -> Menu:
    def classifier(number: int, name: str) -> Command:
        return Command(
            f"classifier:{name}",
            literal(MODELS[name].factory.title),
            f"Ctrl+{number}" if number < 10 else f"Ctrl+Alt+{number - 9}" if number < 19 else "",
            lambda: session.edit("choose classifier", edits.choose_classifier, name),
            MODELS[name].factory.summary,
            lambda: session.scene.pane.classifier == name,
        )

    def classifiers() -> dict[str, list[Command]]:
        commands = {name: classifier(number, name) for number, name in enumerate(MODELS, start=1)}
        return {
            family.value: [commands[name] for name in names]
            for family, names in MODELS.by_family(commands).items()
        }

    def standardises() -> bool:
        return session.scene.pane.standardises(session.scene.dataset)

    def turn(steps: int) -> None:
        session.edit("set a parameter", edits.turn_main_parameter, steps, session.settings_in_use)

    def compares() -> bool:
        return len(session.scene.panes) > 1

    def next_pane() -> None:
        session.change_view(edits.activate_pane, session.scene.active + 1)

    def has_main_setting() -> bool:
        return session.scene.pane.new_model().main_parameter() is not None

    def playing(name: str, text: str, keys: str, run: Callable[[], object]) -> Command:
        return Command(name, text, keys, run, enabled=lambda: playback.run is not None)

    return Menu("&Classifier", [
        Command("scikit-learn", "From scikit-&learn…", "", estimators.choose,
                "Any of scikit-learn's classifiers, from a list"),
        Command("your own", "&Your own…", "", user_files.open,
                "A classifier in a Python file of yours, redrawn each time you save it"),
        Menu("&New from a template", [
            Command(f"template:{it.stem}", f"{it.stem}…", "", partial(user_files.start_from, it))
            for it in TEMPLATES
        ]),
        None,
        Command("more", "Raise k, or the main setting", "]", partial(turn, 1),
                "Raise k, or the main setting", enabled=has_main_setting, short="+"),
        Command("less", "Lower it", "[", partial(turn, -1),
                "Lower k, or the main setting", enabled=has_main_setting, short="−"),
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
        playing("forward", "One step forward", ".", partial(playback.step, 1)),
        playing("back", "One step back", ",", partial(playback.step, -1)),
        playing("pass", "To the end of the pass", "/", playback.next_pass),
        playing("start", "To the start", "Home", partial(playback.go_to, 0)),
        playing("end", "To the result", "End", lambda: playback.go_to(playback.length)),
        playing("faster", "Faster", ">", partial(playback.change_speed, 1)),
        playing("slower", "Slower", "<", partial(playback.change_speed, -1)),
        playing("go on", "Go on for ten times the passes, or stop", "O", playback.go_on_or_stop),
    ], changing=classifiers)  # fmt: skip
