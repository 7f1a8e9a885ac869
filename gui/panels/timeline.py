"""The bar under the canvas that plays a stepwise run."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QFrame, QSizePolicy

from algorithms.models.stepwise import StepwiseClassifier
from gui import theme
from gui.canvas.views import SheetView
from gui.core.analysis.reduction import Inputs
from gui.core.pictures.summary import outcome, position
from gui.core.pictures.text import plain
from gui.playback import SPEEDS, Playback
from gui.widgets.basic import action_button, after_painting, button, column, describe, row
from gui.widgets.controls import Slider


class Timeline(QFrame):
    def __init__(self, playback: Playback, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.playback, self.session = playback, playback.session
        self.setObjectName("timeline")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.play = button("", actions["play"].trigger)
        self.play.setObjectName("primary")
        self.play.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.play.setFixedWidth(136)
        describe(self.play, "Play or pause", actions["play"].toolTip())
        self.steps = {
            name: action_button(actions[name], text=False)
            for name in ("start", "back", "forward", "pass", "end")
        }
        self.slider = Slider()
        self.slider.valueChanged.connect(playback.go_to)
        describe(self.slider, "Step", "Drag to move through the steps of training")
        self.speed = QComboBox()
        self.speed.addItems([f"{speed:g}×" for speed in SPEEDS])
        self.speed.activated.connect(
            lambda i: playback.change_speed(i - SPEEDS.index(playback.speed))
        )
        describe(self.speed, "Speed")
        self.words = SheetView(height=46)
        self.go_on = button("Go on", actions["go on"].trigger, actions["go on"].toolTip())
        self.setLayout(
            column(
                row(self.play, *self.steps.values(), self.slider, spacing=3),
                row(self.words, self.go_on, self.speed),
                margin=8,
            )
        )
        self._look: object = None
        self.session.rested.connect(self.refresh)
        self.session.analysed.connect(after_painting(self, self.refresh))
        playback.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        playback, analysis = self.playback, self.session.analysis
        scene = self.session.scene
        is_stepwise = issubclass(scene.pane.kind, StepwiseClassifier)
        applies = is_stepwise and Inputs.of(scene).is_on(scene.view)
        self.setVisible(applies)
        if not applies:
            return
        run, at_end = playback.run, self.session.scene.step is None
        if self._look != (look := (playback.playing, at_end, theme.palette())):
            self._look = look
            self.play.setText(
                "Pause" if playback.playing else "Watch it learn" if at_end else "Play"
            )
            self.play.setIcon(theme.icon("pause" if playback.playing else "play", on_accent=True))
        self.speed.setCurrentIndex(SPEEDS.index(playback.speed))
        for widget in (self.play, self.slider):
            widget.setEnabled(run is not None)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(playback.length)
            self.slider.setValue(playback.position)
        can_change = analysis and run and run.settings_to_go_on_or_stop()
        is_hopeless = (
            analysis
            and run
            and run.finished
            and run.needs_separable_points
            and not analysis.solvable
        )
        is_asked = self.session.is_asking or scene.slide.hides_ending
        hides_ending = self.session.conceals or (is_asked and not at_end)
        self.go_on.setVisible(bool(can_change and not is_hopeless and not hides_ending))
        if hides_ending:
            self.words.show_sheet([plain("How the run ends is still to be revealed.", "muted")])
        elif analysis and run:
            self.go_on.setText("Go on" if run.finished else "Stop")
            self.words.show_sheet([outcome(analysis), plain(position(analysis), "muted")])
        else:
            self.words.show_sheet([plain("There is no run to watch yet.", "muted")])
