"""The formats, sizes and colours in which a figure can be exported."""

from dataclasses import dataclass, replace
from pathlib import Path

from gui.core.pictures.palette import GREYSCALE, LIGHT, Palette

STILLS = {"PDF": ".pdf", "SVG": ".svg", "PNG": ".png"}
ANIMATIONS = {"GIF": ".gif", "MP4": ".mp4", "PDF, a page a frame": ".pdf"}
WEB_PAGE = {"Web page": ".html"}

MIN_PIXELS, MAX_PIXELS = 100, 12_000  # along a side of a raster
USUAL_UPDATES, MAX_UPDATES = 100, 1000  # in an animation
ANIMATION_PIXELS = 960


@dataclass(frozen=True)
class Style:
    """A figure's size and palette: laid out in `width` × `height` pixels, scaled to `inches`."""

    title: str
    width: int
    height: int
    inches: float
    pixels: int  # the width of a PNG
    palette: Palette = LIGHT

    def for_card(self) -> "Style":
        """Return the style for a card, which is laid out narrow and enlarged to the same inches."""
        return replace(self, width=min(self.width, 520))

    @property
    def explains(self) -> bool:
        """Whether an animation has room for the arithmetic beside the picture."""
        return self.width >= 700


STYLES = {
    "page": Style("Page width", 720, 560, 6.3, 1890),
    "slide": Style("Slide, 16:9", 960, 540, 40 / 3, 1920),
    "column": Style("Paper column", 460, 420, 3.4, 1360),
    "greyscale": Style("Greyscale print", 720, 560, 6.3, 1890, GREYSCALE),
}


def numbered(path: Path, count: int) -> list[Path]:
    """Return the files for `count` slides: one PDF or web page, or slide-01.png and so on."""
    if path.suffix.lower() in (".pdf", ".html"):
        return [path]
    digits = max(len(str(count)), 2)
    return [path.with_stem(f"{path.stem}-{n:0{digits}}") for n in range(1, count + 1)]
