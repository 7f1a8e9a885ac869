"""The preview of a figure or an animation, with its style and format."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QSpinBox,
    QWidget,
)

from algorithms.classifiers.abilities import StepwiseClassifier
from gui.files.figures import styles
from gui.files.figures.styles import ANIMATIONS, STILLS, STYLES, Style
from gui.model import edits
from gui.model.document import Scene
from gui.panels.widgets import column, describe, label, row
from gui.pictures.page import Page, Photographer, card_page
from gui.worker import Worker

_PREVIEW = 560, 440


@dataclass(frozen=True)
class Order:
    """A figure to be made. Its methods are slow: call them off the GUI thread."""

    scene: Scene
    style: Style
    titled: bool = True
    pixels: int = 1600
    updates: int = 0  # more than none makes it an animation
    card: str = ""  # the id of a card to draw instead of the canvas

    def page(self) -> Page:
        if self.card:
            return card_page(self.scene, self.card, self.style.width, self.titled)
        camera = Photographer(self.style.width, self.style.height)
        if self.updates:
            return camera.page(edits.go_to_step(self.scene, 2), explained=self.style.explains)
        return camera.page(self.scene, self.titled)

    def image(self, pixels: int) -> QImage:
        from gui.files.figures.export import raster  # matplotlib is slow to load

        image = raster(self.page(), self.style, pixels)
        width, height = image.size
        return QImage(image.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()

    def write(self, path: Path) -> None:
        from gui.files.figures.export import write_animation, write_figure

        if self.updates:
            write_animation(self.scene, self.style, path, self.pixels, self.updates)
        else:
            write_figure(self.page(), self.style, path, self.pixels)


def last_style() -> Style:
    return STYLES.get(str(QSettings().value("figure style")), STYLES["page"])


class FigureDialog(QDialog):
    def __init__(self, parent: QWidget, scene: Scene, updates: int, card: str = "") -> None:
        super().__init__(parent)
        self.scene, self.card = scene, card
        self.setWindowTitle("Export figure")
        self.preview = label("Drawing…", "quiet", wrap=True)
        self.preview.setFixedSize(*_PREVIEW)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.styles, self.formats, self.titled = QComboBox(), QComboBox(), QCheckBox("Title")
        for name, style in STYLES.items():
            self.styles.addItem(style.title, name)
        self.styles.setCurrentText(last_style().title)
        self.formats.addItems(list(STILLS))
        if issubclass(scene.pane.kind, StepwiseClassifier) and not card:
            self.formats.addItems(list(ANIMATIONS))
        self.titled.setChecked(True)
        self.pixels = QSpinBox(minimum=styles.MIN_PIXELS, maximum=styles.MAX_PIXELS, suffix=" px")
        self.updates = QSpinBox(minimum=1, maximum=max(min(updates, styles.MAX_UPDATES), 1))
        self.updates.setValue(styles.USUAL_UPDATES)
        self.updates.setSuffix(f" of {updates:,}")
        self._usual_pixels = self.pixels.value()
        self._form = QFormLayout()
        for title, widget, help in (
            ("Style", self.styles, "The size and the colours"),
            ("Format", self.formats, "PDF and SVG are all vector"),
            ("Width", self.pixels, "The height follows from the style"),
            ("Updates", self.updates, "After this many, the animation skips to the result"),
            ("", self.titled, "The classifier and its accuracy, above the picture"),
        ):
            self._form.addRow(title, widget)
            describe(widget, title or "Title", help)
        kinds = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(kinds.Save | kinds.Cancel)
        self.buttons.button(kinds.Save).setText("Export…")
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        controls = column(self._form, None, self.buttons)
        self.setLayout(row(self.preview, controls, spacing=16, margin=14))

        self.worker = Worker(self)
        self.worker.produced.connect(self._show_preview)
        self.worker.failed.connect(lambda error: self.preview.setText(str(error)))
        self.finished.connect(self.worker.discard)
        self.accepted.connect(
            lambda: QSettings().setValue("figure style", self.styles.currentData())
        )
        self.formats.activated.connect(self._suit_style_to_format)
        for signal in (self.styles.activated, self.formats.activated, self.titled.toggled):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def suffix(self) -> str:
        return (STILLS | ANIMATIONS)[self.formats.currentText()]

    @property
    def order(self) -> Order:
        style, updates = (
            STYLES[self.styles.currentData()],
            self.updates.value() * self._is_animation,
        )
        style = style.for_card() if self.card else style
        return Order(
            self.scene, style, self.titled.isChecked(), self.pixels.value(), updates, self.card
        )

    @property
    def _is_animation(self) -> bool:
        return self.formats.currentText() in ANIMATIONS

    def _suit_style_to_format(self) -> None:
        if self._is_animation and self.styles.currentData() == "page":
            self.styles.setCurrentText(STYLES["slide"].title)

    def _refresh(self) -> None:
        usual = styles.ANIMATION_PIXELS if self._is_animation else self.order.style.pixels
        if self.pixels.value() == self._usual_pixels:  # a width that was typed stays
            self.pixels.setValue(usual)
        self._usual_pixels = usual
        self._form.setRowVisible(self.pixels, self.suffix not in (".pdf", ".svg"))
        self._form.setRowVisible(self.updates, self._is_animation)
        self._form.setRowVisible(self.titled, not self._is_animation)
        order, pixels = self.order, int(_PREVIEW[0] * self.devicePixelRatioF() * 1.5)

        def draw() -> Iterator[QImage]:
            yield order.image(pixels)

        self.worker.submit(draw)

    def _show_preview(self, image: QImage) -> None:
        ratio = self.devicePixelRatioF()
        pixmap = QPixmap.fromImage(image).scaled(
            self.preview.size() * ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        pixmap.setDevicePixelRatio(ratio)
        self.preview.setPixmap(pixmap)
