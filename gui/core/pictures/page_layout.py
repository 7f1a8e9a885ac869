"""Pictures and sheets of text, each in its place. Every export comes down to this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from gui.core.document.class_style import ClassStyles
from gui.core.document.slide_image import SlideImage

from .page import LEGEND_ROW, SHEET_WIDTH, Page, title_height, title_sheet
from .picture import BARE_MARGIN, Picture
from .text import Sheet
from .typesetting import Typesetter

_PADDING = 12


@dataclass(frozen=True, eq=False)
class Part:
    content: Picture | Sheet | SlideImage
    x: float
    y: float
    width: float = 0  # of an image, or at which a sheet wraps, before the zoom
    zoom: float = 1
    class_styles: ClassStyles = ()
    is_card: bool = False  # on a phone, a slide's card goes below its caption

    @property
    def image_box(self) -> tuple[float, float, float, float]:
        """The left, top, width and height of an image."""
        assert isinstance(self.content, SlideImage)
        (across, down), width = self.content.size, self.width * self.zoom
        return self.x, self.y, width, width * down / across


@dataclass(frozen=True, eq=False)
class PageLayout:
    width: float
    height: float
    parts: Sequence[Part]

    def at(self, x: float, y: float, zoom: float = 1) -> list[Part]:
        """Return the parts, moved and scaled to their place in a larger layout."""
        return [
            replace(part, x=x + part.x * zoom, y=y + part.y * zoom, zoom=part.zoom * zoom)
            for part in self.parts
        ]


def lay_out_page(page: Page, setter: Typesetter) -> PageLayout:
    """Place a page's parts. Without a picture, or with text below it, the text sets its height."""
    body = _body(page, setter)
    scale = 1 if page.style.font_size else 1.1
    head, parts = title_height(len(page.heading)), []
    left, _, right, _ = page.picture.margins if page.picture and not page.beside else (0,) * 4
    for index, line in enumerate(page.heading):
        line = setter.fitted(line, body.width - _PADDING, scale)
        length, height = setter.size(line)
        x = min((body.width + left - right - length) / 2, body.width - length - _PADDING / 2)
        parts.append(Part([line], x, title_height(index + 1) - 15 - height / 2, length + 1))
    if page.title:
        head += title_height(page.title.count("\n") + 1)
        indent = max(page.picture.margins[0], BARE_MARGIN) if page.picture else _PADDING
        lines = title_sheet(page.title, setter, body.width - indent - _PADDING, scale)
        parts.append(
            Part(lines, indent, head - 2 - setter.lay_out(lines, body.width)[1], body.width)
        )
    parts = [*body.at(0, head), *parts]
    if page.class_styles:  # tiles have their own
        parts = [replace(part, class_styles=page.class_styles) for part in parts]
    bottom, styles = head + body.height, (page.tiles[0] if page.tiles else page).class_styles
    for line in page.legend:
        length, height = setter.size(line)
        x, y = (body.width - length) / 2, bottom + (LEGEND_ROW - height) / 2 - 2
        parts.append(Part([line], x, y, length + 1, class_styles=styles))
        bottom += LEGEND_ROW
    return PageLayout(body.width, bottom, parts)


def _body(page: Page, setter: Typesetter) -> PageLayout:
    if page.tiles:
        return _grid([lay_out_page(tile, setter) for tile in page.tiles], page.columns)
    picture = page.picture
    width, height = picture.size if picture else (page.width, 0)
    top, parts = (picture.margins[1], [Part(picture, 0, 0)]) if picture else (0, [])
    if page.beside:
        parts.append(Part(page.sheet, width + _PADDING / 2, top, SHEET_WIDTH - _PADDING))
        width += SHEET_WIDTH
    elif page.sheet:
        parts.append(Part(page.sheet, _PADDING, height + _PADDING / 2, width - 2 * _PADDING))
        height += setter.lay_out(page.sheet, parts[-1].width)[1] + 1.5 * _PADDING
    return PageLayout(width, height, parts)


def _grid(tiles: list[PageLayout], columns: int) -> PageLayout:
    lefts = [0.0, *accumulate(tile.width for tile in tiles[:columns])]
    rows = (tiles[first : first + columns] for first in range(0, len(tiles), columns))
    tops = [0.0, *accumulate(max(tile.height for tile in row) for row in rows)]
    parts = [
        part
        for index, tile in enumerate(tiles)
        for part in tile.at(lefts[index % columns], tops[index // columns])
    ]
    return PageLayout(lefts[-1], tops[-1], parts)
