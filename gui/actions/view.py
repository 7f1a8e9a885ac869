"""The View menu."""

from collections.abc import Callable
from functools import partial

from algorithms.projections import PROJECTIONS
from gui import theme
from gui.canvas.canvas import Canvas
from gui.core.document import edits
from gui.core.document.view import extent_around
from gui.core.pictures.layers import SWITCHES
from gui.core.pictures.layers.layer import Layer
from gui.panels.results import PANELS
from gui.session import Session
from gui.workflows.projections import ProjectionCommands

from .command import Command, Menu


def view_menu(
    session: Session, projections: ProjectionCommands, canvas: Canvas, restyle: Callable[[], object]
) -> Menu:
    def switch(layer: Layer) -> Command:
        def toggle() -> None:
            session.edit(f"switch {layer.title.lower()}", layer.switched, not is_on())

        def is_on() -> bool:
            return layer.is_on(session.scene)

        def applies() -> bool:
            return layer.applies(session.scene)

        return Command(
            f"layer:{layer.id}", layer.title, layer.key, toggle, layer.help, is_on, applies
        )

    def panel(number: int, name: str) -> Command:
        show = partial(session.change_view, edits.open_panel, name)
        key = f"F{number}" if number <= 10 else f"Shift+F{number - 9}"  # F11 presents
        key = "Shift+F4" if key == "F5" else key  # and so does F5
        return Command(f"panel:{name}", PANELS[name].title, key, show)

    def fit() -> None:
        session.change_view(edits.look_at, extent_around(session.shown.points))

    def toggle_scales() -> None:
        session.change_view(edits.set_equal_scales, not equal())
        fit()

    def projection(number: int, method: str | None) -> Command:
        title = PROJECTIONS[method].title if method else "Two features"
        show = partial(projections.view_through, method)
        return Command(f"project:{method or 'features'}", title, f"Ctrl+J,{number}", show)

    def look(name: str, text: str, keys: str) -> Command:
        def choose() -> None:
            theme.choose(name)
            restyle()

        return Command(f"theme:{name}", text, keys, choose, checked=lambda: theme.choice() == name)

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
                    projections.toggle_standardising),
        ]),
        None,
        Menu("&Show", list(map(switch, SWITCHES.values()))),
        Menu("&Theme", [
            look("system", "As the &system", "Shift+Y"),
            look("light", "&Light", "Shift+L"),
            look("dark", "&Dark", "Shift+D"),
        ]),
        None,
        *(panel(*numbered) for numbered in enumerate(PANELS, start=2)),
    ])  # fmt: skip
