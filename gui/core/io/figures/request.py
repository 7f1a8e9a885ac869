"""A figure, an animation or a lesson's slides, as asked for in the window."""

from dataclasses import dataclass
from pathlib import Path

from gui.core.document import edits
from gui.core.document.scene import Scene
from gui.core.pictures.page import Page, PageBuilder, card_page
from gui.core.pictures.page_layout import PageLayout
from gui.core.pictures.slide import numbering

from .styles import Style
from .sweeps import SweepRequest


@dataclass(frozen=True)
class ExportRequest:
    """The scene, style and options of an export.

    The methods are slow, and load matplotlib: call them off the GUI thread.
    """

    scene: Scene
    style: Style
    titled: bool = True
    pixels: int = 1600
    updates: int = 0  # more than none makes it an animation
    card: str = ""  # the id of a card to draw instead of the canvas
    slides: tuple[Scene, ...] = ()  # to draw instead of the scene
    sweep: SweepRequest | None = None
    rate: float | None = None  # the frames a second of a training run
    is_web_page: bool = False
    notes: bool = False  # whether slides have the speaker's notes below them
    is_question: bool = False  # then it is two files: the question, and its answer

    def page(self) -> Page | PageLayout:
        """Return the page that the preview shows: the figure, first slide or an early frame."""
        from .panels import figure_page
        from .question import side_by_side
        from .slides import lay_out_slide, with_notes

        if self.is_question:
            return side_by_side(self.scene, self.style)
        if self.slides:
            page = lay_out_slide(self.slides[0], numbering(0, len(self.slides)), self.style)
            return with_notes(page, self.slides[0].slide.notes, self.style) if self.notes else page
        if self.is_web_page:
            return lay_out_slide(self.scene, "", self.style)
        if self.sweep:
            return self.sweep.page(self.scene, self.style, self.titled)
        if self.card:
            return card_page(self.scene, self.card, self.style.width, self.titled)
        builder = PageBuilder(self.style.width, self.style.height)
        if self.updates:
            return builder.page(edits.go_to_step(self.scene, 2), explained=self.style.explains)
        return figure_page(self.scene, self.style, builder, self.titled)

    def write(self, path: Path) -> None:
        from .export import write_animation, write_figure
        from .question import write_pair
        from .slides import write_slides

        if self.is_question:
            write_pair(self.scene, self.style, path, self.pixels)
        elif self.is_web_page:
            from gui.core.io.web.page import write_web_page

            sweep = self.sweep.text if self.sweep else ""
            write_web_page(self.slides or (self.scene,), self.style, path, sweep, self.notes)
        elif self.sweep:
            self.sweep.write(self.scene, self.style, self.titled, path, self.pixels)
        elif self.slides:
            write_slides(self.slides, self.style, path, self.pixels, self.notes)
        elif self.updates:
            write_animation(self.scene, self.style, path, self.pixels, self.updates, self.rate)
        else:
            write_figure(self.page(), self.style, path, self.pixels)
