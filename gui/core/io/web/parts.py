"""A page's pictures and texts as data for the web page's script, each stored once."""

import base64
import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image

from gui.core.document.slide_image import SlideImage
from gui.core.io.figures.export import raster
from gui.core.io.figures.styles import MIN_PIXELS, Style
from gui.core.pictures.page_layout import PageLayout, Part
from gui.core.pictures.picture import Picture, Regions
from gui.core.pictures.text import as_string, class_name

from .markup import line_html, sheet_html

_SHARPNESS, _QUALITY = 2, 72


class Store:
    """The strings that pages refer to by number: HTML, and images as data addresses."""

    def __init__(self, style: Style) -> None:
        self.style, self.size, self._colours = style, 0, style.palette
        self.strings: dict[str, int] = {}
        self._drawn: dict[Picture, dict[str, Any]] = {}  # the last page's, which the next may share

    def page(self, layout: PageLayout, classes: Sequence[str]) -> list[dict[str, Any]]:
        """Return a page's parts in reading order. Lengths are shares of the page's width."""
        found, known, self._drawn = [], self._drawn, {}
        for part in _in_reading_order(layout.parts):
            self._colours = self.style.palette.with_styles(part.class_styles)
            if isinstance(picture := part.content, Picture):
                width, data = picture.size[0], known.get(picture) or self._picture(picture, classes)
                self._drawn[picture] = data
            elif isinstance(picture, SlideImage):
                address = self._add(_data_address(picture.data, picture.kind))
                width = part.width
                data = {"image": address, "size": picture.size, "alt": picture.description}
            elif as_string(picture).strip():
                width = part.width
                data = {"text": self._add(sheet_html(picture, self._colours))}
            else:
                continue
            box = part.x, part.y, min(width * part.zoom, layout.width - part.x), part.zoom
            found.append(data | {"box": [round(it / layout.width, 6) for it in box]})
        return found

    def _add(self, string: str) -> int:
        self.size += 0 if string in self.strings else len(string)
        return self.strings.setdefault(string, len(self.strings))

    def _picture(self, picture: Picture, classes: Sequence[str]) -> dict[str, Any]:
        width, height = picture.size
        layout = PageLayout(width, height, [Part(picture, 0, 0, class_styles=self._colours.styles)])
        image = raster(layout, self.style, max(round(width * _SHARPNESS), MIN_PIXELS))
        names = " and ".join(picture.axis_names or ())
        data: dict[str, Any] = {
            "image": self._add(_address(image, "webp", quality=_QUALITY, method=2)),
            "size": [width, height],
            "alt": f"A plot of {names}" if names else "A diagram",
        }
        shown = (
            it for it in picture.marks if isinstance(it, Regions) and (it.filled or it.outlined)
        )
        if regions := next(shown, None):
            data["regions"] = self._regions(regions, picture, classes)
        return data

    def _regions(self, mark: Regions, picture: Picture, names: Sequence[str]) -> dict[str, Any]:
        """Return the class of every pixel, and where those pixels lie."""
        found, frame = mark.region_image, picture.frame
        # Levels far apart survive the noise that private browsing adds to a canvas.
        spacing = 255 // max(len(found.classes) - 1, 1)
        image = Image.fromarray((found.image[::-1] * spacing).astype(np.uint8))
        return {
            "image": self._add(_address(image, "png")),
            "spacing": spacing,
            "classes": [
                self._add(line_html(class_name(names, it, bold=True), self._colours))
                for it in found.classes
            ],
            "plot": [*picture.margins[:2], frame.width, frame.height],
            "extent": [*map(float, found.extent)],
        }


def _address(image: Image.Image, kind: str, **options: int) -> str:
    image.save(stream := io.BytesIO(), kind, **options)
    return _data_address(stream.getvalue(), kind)


def _data_address(data: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _in_reading_order(parts: Sequence[Part]) -> list[Part]:
    """Return the parts with each picture's title before it and the card last, as on a phone."""
    ordered: list[Part] = []
    for part in parts:
        last = ordered[-1] if ordered else replace(part, content=())
        is_title = (
            isinstance(last.content, Picture)
            and not isinstance(part.content, Picture)
            and part.y < last.y
            and 0 <= part.x - last.x < last.content.size[0] * last.zoom / 2
        )
        ordered.insert(-1 if is_title else len(ordered), part)
    return sorted(ordered, key=lambda part: part.is_card)
