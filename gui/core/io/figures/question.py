"""Writes a question and its answer as two files."""

from dataclasses import replace
from pathlib import Path

from gui.core.document.scene import Scene
from gui.core.io.disk import writing
from gui.core.pictures.page import PageBuilder
from gui.core.pictures.page_layout import PageLayout, Part, lay_out_page
from gui.core.pictures.question import question_and_answer

from .export import drawing, write_still
from .render import measuring_typesetter
from .styles import Style, paired


def write_pair(scene: Scene, style: Style, path: Path, pixels: int | None) -> None:
    """Write both files or neither. An exact size is the question's; the card comes below it."""
    question, answer = _lay_out(scene, style)
    (first, second), suffix = paired(path), path.suffix.lower()
    with writing(first) as one, writing(second) as other:
        write_still(question, style, suffix, one, pixels)
        write_still(answer, replace(style, is_exact=False), suffix, other, pixels)


def side_by_side(scene: Scene, style: Style) -> PageLayout:
    """Return the pair within the style's size, for a preview."""
    question, answer = _lay_out(scene, style)
    zoom = min(0.48, style.height / answer.height)
    parts = [*question.at(0, 0, zoom), *answer.at(0.52 * style.width, 0, zoom)]
    return PageLayout(style.width, answer.height * zoom, parts)


def _lay_out(scene: Scene, style: Style) -> tuple[PageLayout, PageLayout]:
    *pages, plot = question_and_answer(scene, PageBuilder(style.width, style.height))
    with drawing():
        question, answer = (lay_out_page(page, measuring_typesetter(style)) for page in pages)
    if plot:
        parts = [*answer.parts, Part(plot, (answer.width - plot.size[0]) / 2, answer.height)]
        answer = replace(answer, height=answer.height + plot.size[1], parts=parts)
    return question, answer
