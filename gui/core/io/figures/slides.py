"""Writes a lesson's scenes as a PDF with a page each, or as numbered pictures."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from algorithms.progress import checkpoint, without_progress
from gui.core.document.scene import Scene
from gui.core.io.disk import writing
from gui.core.pictures import slide
from gui.core.pictures.canvas import canvas_picture
from gui.core.pictures.clicks import Click, clicks_of, keeps_room_for_card, scene_at
from gui.core.pictures.formulas import lines_of, paragraph
from gui.core.pictures.page import Page, PageBuilder, card_context_of
from gui.core.pictures.page_layout import PageLayout, Part, lay_out_page
from gui.core.pictures.picture import Markers, Symbol
from gui.core.pictures.styling import styled
from gui.core.pictures.summary import headline
from gui.core.pictures.text import plain

from .export import drawing, write_pdf, write_still
from .render import measuring_typesetter
from .styles import Style, numbered

_SLIDE_OVER_NOTES = 0.68  # of the page's height


def lay_out_click(
    states: Sequence[Scene], click: Click, style: Style, builder: PageBuilder | None = None
) -> PageLayout:
    """Lay out what one click of a scene and its reveals shows."""
    scene, room = scene_at(states, click), keeps_room_for_card(states)
    return lay_out_slide(scene, "", style, builder, click.lines, click.conceals, room)


def click_pages(states: Sequence[Scene], style: Style, builder: PageBuilder) -> list[PageLayout]:
    """Return a page for each click, but none for a run as it plays.

    Pages that differ only in their lines share their pictures.
    """
    clicks, pages = (it for it in clicks_of(states) if it.phase != "playing"), []
    for _, alike in groupby(clicks, lambda it: (it.state, it.phase)):
        *earlier, last = alike
        page = lay_out_click(states, last, style, builder)
        *rest, caption = page.parts
        for click in earlier:
            assert isinstance(caption.content, Sequence)
            fewer = replace(caption, content=caption.content[: click.lines])
            pages.append(replace(page, parts=[*rest, fewer]))
        pages.append(page)
    return pages


def lay_out_slide(
    scene: Scene,
    number: str,
    style: Style,
    builder: PageBuilder | None = None,
    lines: int | None = None,
    conceals: bool = False,
    room_for_card: bool = False,
) -> PageLayout:
    """Lay out a scene as a slide, with so many lines of its caption, or all.

    One that `conceals` shows the points alone.
    A `builder` that has drawn the scene before need not fit the model again.
    """
    zoom = slide.zoom_for(style.width, style.height)
    width, height, setter = style.width / zoom, style.height / zoom, measuring_typesetter(style)
    if scene.slide.layout != "canvas":
        with drawing():
            parts = slide.lay_out(scene, "", number, setter, width, height).still_parts(lines)
        return PageLayout(
            style.width, style.height, PageLayout(width, height, parts).at(0, 0, zoom)
        )
    if scene.slide.reveal == "run" and lines is None:  # the whole slide has the run's result
        scene = replace(scene, step=None)
    scene = replace(scene, figure=replace(scene.figure, title="", titled=True))  # it has its own
    builder = builder or PageBuilder(0, 0)
    name = slide.slide_card(scene, builder.quick_analysis(scene))
    with drawing():
        layout = slide.lay_out(scene, name, number, setter, width, height, room_for_card)
    builder.size = (layout.canvas or slide.Box(0, 0, width, height))[2:]
    page, parts = builder.page(scene, titled=layout.headline is None), [layout.title, layout.number]
    card = slide.card_for(name, card_context_of(builder.analysis, 0)) if name else None
    if conceals:
        page, card = _points_alone(page, builder.analysis.scene), None
    with drawing():
        if (box := layout.headline) and not conceals:
            parts.append(slide.headline_part(headline(builder.analysis), box, setter))
        if box := layout.canvas:
            parts += lay_out_page(page, setter).at(box.x, box.y)
        if card and layout.card:
            parts += [
                replace(it, is_card=True) for it in slide.card_parts(card, layout.card, setter)
            ]
    words = layout.caption.content
    assert isinstance(words, Sequence)
    parts.append(replace(layout.caption, content=words[:lines]))
    parts = [replace(it, class_styles=scene.class_styles) for it in parts]
    whole = PageLayout(width, height, parts)
    return PageLayout(style.width, style.height, whole.at(0, 0, zoom))


def with_notes(page: PageLayout, notes: str, style: Style) -> PageLayout:
    """Return the slide made smaller, with the speaker's notes below it, if there are any."""
    if not notes:
        return page
    top, margin = (_SLIDE_OVER_NOTES + 0.02) * page.height, 0.04 * page.width
    width, room = page.width - 2 * margin, page.height - top - margin / 2
    lines, setter = [paragraph(line) for line in lines_of(notes)], measuring_typesetter(style)
    lines.insert(0, plain("Speaker's notes", "muted", bold=True))
    zoom = slide.zoom_for(page.width, page.height)
    with drawing():
        while setter.lay_out(lines, width / zoom)[1] * zoom > room:
            zoom *= 0.9
    parts = page.at((1 - _SLIDE_OVER_NOTES) * page.width / 2, 0, _SLIDE_OVER_NOTES)
    return replace(page, parts=[*parts, Part(lines, margin, top, width / zoom, zoom)])


def _points_alone(page: Page, scene: Scene) -> Page:
    """Return the page with the points and the probe's place, and no result."""
    if page.picture is None:
        return replace(page, tiles=[_points_alone(tile, scene) for tile in page.tiles])
    ring = (Symbol("accent", 8, hollow=True, line=2.5),)
    probe = [] if scene.pinned is None else [Markers(scene.pinned[None], ring)]
    name, second_line, _ = page.title.partition("\n")
    picture = styled(
        canvas_picture(scene, page.picture.frame, None, None, above=probe), scene.figure
    )
    return replace(page, title=name + second_line, picture=picture)


def write_slides(
    scenes: Sequence[Scene],
    style: Style,
    path: Path,
    pixels: int | None = None,
    notes: bool = False,
) -> None:
    """Write the scenes as slides. No file is replaced until every slide has been drawn."""

    def slides() -> Iterator[PageLayout]:
        for index, scene in enumerate(scenes):
            checkpoint(index / len(scenes))
            with without_progress():
                made = lay_out_slide(scene, slide.numbering(index, len(scenes)), style)
            yield with_notes(made, scene.slide.notes, style) if notes else made

    with ExitStack() as files:
        streams = [files.enter_context(writing(name)) for name in numbered(path, len(scenes))]
        if path.suffix.lower() == ".pdf":
            write_pdf(slides(), style, streams[0])
        else:
            for made, stream in zip(slides(), streams, strict=True):
                write_still(made, style, path.suffix.lower(), stream, pixels)
