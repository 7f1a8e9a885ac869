"""The presenter's toolbar. It lies over the slide's title, and so covers no caption."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from algorithms.catalogue import MODELS
from gui import theme
from gui.canvas.toolbox import TOOLS
from gui.core.document import edits
from gui.core.pictures.cards import Card, panel_cards
from gui.core.pictures.text import number, shortened
from gui.core.shortcuts import with_own_keys
from gui.panels.card import perform
from gui.panels.results import PANELS
from gui.playback import Playback
from gui.widgets.basic import action_button, button, describe, label, literal, menu_button, row
from gui.widgets.controls import Slider, slider

from .pen import Pen

_TOOLS = "move", "add", "erase", "probe"
_RUN = "back", "play", "forward"
_HEIGHT = 46  # on a slide, enough to cover the title whole
_LINGER = 1500  # ms: time enough to come up from the bottom edge
_LEAST_WIDTH = 980  # that the bar needs at its usual size


class EdgeBar(QFrame):
    def __init__(
        self,
        parent: QWidget,
        playback: Playback,
        pen: Pen,
        actions: Mapping[str, QAction],
        card: Callable[[], Card],
    ) -> None:
        super().__init__(parent)
        self.playback, self.session, self._pen = playback, playback.session, pen
        self._actions, self._card = actions, card
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        names = "previous scene", "next scene", "conceal", "reset scene", *_RUN
        self.buttons = buttons = {name: action_button(actions[name], text=False) for name in names}
        self.tools = {name: self._tool_button(name) for name in (_TOOLS[0], "pen", *_TOOLS[1:])}
        buttons["present"] = button("Leave", actions["present"].trigger, "To the window  (Esc)")
        self.classifiers = menu_button("Classifier ▾", "Choose another classifier", [])
        menu = self.classifiers.menu()
        menu.aboutToShow.connect(
            lambda: menu.addActions([actions[f"classifier:{id}"] for id in MODELS])
        )
        self.plots = menu_button("Plot ▾", "This plot's buttons, and the other panels' plots", [])
        self.plots.menu().aboutToShow.connect(self._list_plots)
        for plain in (buttons["present"], self.classifiers, self.plots):
            plain.setObjectName("")
        self.value, self.setting = label(), slider(self.session, self._set_main)
        self.steps = Slider()
        self.steps.valueChanged.connect(playback.go_to)
        describe(self.steps, "Step", "Drag to move through the steps of training")
        widgets = (
            *(buttons[name] for name in ("previous scene", "next scene")),
            *self.tools.values(),
            *(self.classifiers, self.value, self.setting),
            *(buttons[name] for name in _RUN),
            self.steps,
            None,
            self.plots,
            *(buttons[name] for name in ("conceal", "reset scene", "present")),
        )
        for widget in filter(None, widgets):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(line := row(*widgets, spacing=4, margin=4))
        for bar in (self.setting, self.steps):
            line.setStretchFactor(bar, 4)
        self._hide_timer = QTimer(self, singleShot=True)
        self._hide_timer.timeout.connect(self._hide_unless_held)
        session = self.session
        for signal in (session.changed, session.analysed, session.tool_changed, pen.switched):
            signal.connect(self._refresh)
        self.hide()

    def show_for(self, zoom: float, seconds: float = 0) -> None:
        """Show the bar for `seconds`, or with 0 until told to hide."""
        self._hide_timer.stop()
        if seconds:
            self._hide_timer.start(round(1000 * seconds))
        if self.isVisible() and not seconds:
            return
        width = self.parentWidget().width()  # type: ignore[union-attr]
        scale = max(min(0.75 * zoom, width / _LEAST_WIDTH), 1)
        self.setStyleSheet(f"QToolButton, QMenu, QLabel {{ font-size: {round(14 * scale)}px }}")
        for widget in (*self.buttons.values(), *self.tools.values()):
            widget.setIconSize(QSize(18, 18) * scale)
        for name, widget in self.tools.items():
            widget.setIcon(theme.icon(name))
        for bar in (self.setting, self.steps):
            bar.setMaximumWidth(round(260 * scale))
        self.setGeometry(2, 2, width - 4, max(self.sizeHint().height(), round(_HEIGHT * zoom) - 2))
        self.show()
        self.raise_()

    def hide_soon(self) -> None:
        if self.isVisible() and not self._hide_timer.isActive():
            self._hide_timer.start(_LINGER)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _hide_unless_held(self) -> None:
        if not (self.setting.isSliderDown() or self.steps.isSliderDown()):
            self.hide()

    def _tool_button(self, name: str) -> QToolButton:
        widget = button("", partial(self._choose, name))
        widget.setObjectName("")
        widget.setCheckable(True)
        if name == "pen":
            describe(
                widget,
                "Pen",
                with_own_keys("Draw for the moment; right-click or E erases  (Ctrl+P)"),
            )
        else:
            describe(widget, TOOLS[name].title, TOOLS[name].help)
        return widget

    def _choose(self, name: str) -> None:
        self._pen.switch(name == "pen" and not self._pen.is_on)
        if name != "pen":
            self.session.tool.choose(name)

    def _list_plots(self) -> None:
        menu, card = self.plots.menu(), self._card()
        menu.clear()
        for offer in () if self.session.conceals else card.offers:
            menu.addAction(literal(offer.title), partial(perform, self.session, card, offer))
        menu.addSeparator()
        for name in filter(panel_cards().get, PANELS):
            menu.addAction(self._actions[f"panel:{name}"])

    def _set_main(self, stop: int) -> None:
        model = self.session.scene.pane.new_model()
        if name := model.main_parameter():
            declared = model.parameters()[name]
            value = declared.stops[stop]
            self.session.edit(f"set {declared.title}", edits.set_parameter, name, value)

    def _refresh(self) -> None:
        if self.isHidden():
            return
        session, playback = self.session, self.playback
        has_canvas = session.scene.slide.layout == "canvas"
        for name, widget in self.tools.items():
            widget.setChecked(name == ("pen" if self._pen.is_on else session.tool.name))
            widget.setEnabled(name not in _TOOLS[1:] or self._actions[name].isEnabled())
            widget.setVisible(has_canvas or name not in _TOOLS[1:])
        for part in (self.classifiers, self.buttons["conceal"]):
            part.setVisible(has_canvas)
        self.plots.setVisible(has_canvas and session.scene.slide.has_plot)
        for control in (self.steps, *(self.buttons[name] for name in _RUN)):
            control.setVisible(has_canvas and playback.run is not None)
        with QSignalBlocker(self.steps):
            self.steps.setMaximum(playback.length)
            self.steps.setValue(playback.position)
        self._show_main_setting(has_canvas)

    def _show_main_setting(self, has_canvas: bool) -> None:
        model = self.session.scene.pane.new_model()
        name = model.main_parameter() if has_canvas else None
        declared = model.parameters()[name] if name else None
        for part in (self.value, self.setting):
            part.setVisible(bool(declared and declared.stops))
        if not (name and declared):
            return
        value, title = self.session.settings_in_use[name], shortened(declared.title, 14)
        self.value.setText(f"{title} = {number(value, 3) if isinstance(value, float) else value}")
        self.value.setFixedWidth(self.value.fontMetrics().horizontalAdvance(f"{title} = 0.0000"))
        describe(self.setting, declared.title, declared.help)
        if not self.setting.isSliderDown():
            limit = value if isinstance(value, int | float) else float("inf")
            with QSignalBlocker(self.setting):
                self.setting.setMaximum(len(declared.stops) - 1)
                self.setting.setPageStep(1)
                self.setting.setValue(sum(stop < limit for stop in declared.stops))
