"""Writes a lesson's scenes as a PDF with a page each, or as numbered pictures."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from algorithms.progress import checkpoint, without_progress
from gui.core.document import edits
from gui.core.document.scene import Scene
from gui.core.io.disk import writing
from gui.core.pictures import slide
from gui.core.pictures.canvas import canvas_picture
from gui.core.pictures.page import Page, PageBuilder, card_context_of
from gui.core.pictures.page_layout import PageLayout, lay_out_page
from gui.core.pictures.picture import Markers, Symbol
from gui.core.pictures.styling import styled
from gui.core.pictures.summary import headline

from .export import drawing, write_pdf, write_still
from .render import measuring_typesetter
from .styles import Style, numbered


def slide_pages(
    scene: Scene,
    number: str,
    style: Style,
    builder: PageBuilder | None = None,
    reveals: bool = False,
) -> list[PageLayout]:
    """Return a scene's pages. The last shows everything; with `reveals`, others lead up to it."""
    builder, pages = builder or PageBuilder(0, 0), []
    if reveals and scene.slide.reveal != "nothing":
        start = edits.set_slide(scene, reveal="nothing")
        start = edits.go_to_step(start, 0) if scene.slide.reveal == "run" else start
        conceals = scene.slide.reveal == "boundary"
        pages.append(lay_out_slide(start, number, style, builder, 1, conceals))
    return [*pages, lay_out_slide(scene, number, style, builder)]


def lay_out_slide(
    scene: Scene,
    number: str,
    style: Style,
    builder: PageBuilder | None = None,
    lines: int | None = None,
    conceals: bool = False,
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
    scene = replace(scene, step=None) if scene.slide.reveal == "run" else scene
    scene = replace(scene, figure=replace(scene.figure, title="", titled=True))  # it has its own
    builder = builder or PageBuilder(0, 0)
    builder.size = 0, 0  # a glance, to learn which cards apply
    builder.page(scene)
    name = slide.slide_card(scene, builder.analysis)
    with drawing():
        layout = slide.lay_out(scene, name, number, setter, width, height)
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
            parts += slide.card_parts(card, layout.card, setter)
    words = layout.caption.content
    assert isinstance(words, Sequence)
    parts.append(replace(layout.caption, content=words[:lines]))
    parts = [replace(it, class_styles=scene.class_styles) for it in parts]
    whole = PageLayout(width, height, parts)
    return PageLayout(style.width, style.height, whole.at(0, 0, zoom))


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
    scenes: Sequence[Scene], style: Style, path: Path, pixels: int | None = None
) -> None:
    """Write the scenes as slides. No file is replaced until every slide has been drawn."""

    def slides() -> Iterator[PageLayout]:
        for index, scene in enumerate(scenes):
            checkpoint(index / len(scenes))
            with without_progress():
                made = slide_pages(scene, slide.numbering(index, len(scenes)), style)
            yield from made

    with ExitStack() as files:
        streams = [files.enter_context(writing(name)) for name in numbered(path, len(scenes))]
        if path.suffix.lower() == ".pdf":
            write_pdf(slides(), style, streams[0])
        else:
            for made, stream in zip(slides(), streams, strict=True):
                write_still(made, style, path.suffix.lower(), stream, pixels)
