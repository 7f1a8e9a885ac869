"""The formats, sizes and colours in which a figure can be exported."""

from dataclasses import dataclass, replace
from pathlib import Path

from algorithms.errors import Refusal
from gui.core.document.figure_style import FigureStyle
from gui.core.pictures.palette import GREYSCALE, LIGHT, Palette
from gui.core.pictures.surface import FONT_SIZE

STILLS = {"PDF": ".pdf", "SVG": ".svg", "PNG": ".png"}
ANIMATIONS = {"GIF": ".gif", "MP4": ".mp4", "PDF, a page a frame": ".pdf"}
WEB_PAGE = {"Web page": ".html"}

MIN_PIXELS, MAX_PIXELS = 100, 12_000  # along a side of a raster
USUAL_UPDATES, MAX_UPDATES = 100, 1000  # in an animation
ANIMATION_PIXELS = 960
FONT_SCALE = 0.94  # DejaVu Sans runs wider than screen fonts
_EM = FONT_SIZE * FONT_SCALE  # in pixels
_LEAST_EMS, _MOST_EMS = 10, 200  # along a side of a figure


@dataclass(frozen=True)
class Style:
    """A figure's size and palette: laid out in `width` × `height` pixels, scaled to `inches`."""

    title: str
    width: float
    height: float
    inches: float
    pixels: int  # the width of a PNG
    palette: Palette = LIGHT
    serif: bool = False
    transparent: bool = False
    is_exact: bool = False  # whether the page may not grow to hold its content
    has_font_size: bool = False  # whether one was typed

    def for_card(self) -> "Style":
        """Return the style for a card, which is laid out narrow and enlarged to the same inches."""
        width = self.width if self.has_font_size else min(self.width, 520)
        return replace(self, width=width, is_exact=False)

    @property
    def points_a_pixel(self) -> float:
        return self.inches * 72 / self.width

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


def style_for(typed: FigureStyle, preset: str = "page") -> Style:
    """Return a preset with what the author typed. Their own choice of preset comes first."""
    style = STYLES[typed.preset or preset]
    style = replace(style, serif=typed.serif, transparent=typed.transparent)
    if not (typed.size or typed.font_size):
        return style
    usual = style.inches, style.inches * style.height / style.width
    width, height = typed.inches if typed.size else usual
    points = typed.font_size or style.points_a_pixel * _EM
    across, up = width * 72 / points, height * 72 / points
    if min(across, up) < _LEAST_EMS or max(across, up) > _MOST_EMS:
        fault = "large" if min(across, up) < _LEAST_EMS else "small"
        raise Refusal(
            f"Text of {points:.3g} pt is too {fault} for a figure of this size: "
            f"each side must be {_LEAST_EMS} to {_MOST_EMS} times the font size."
        )
    return replace(
        style,
        width=across * _EM,
        height=up * _EM,
        inches=width,
        pixels=min(max(round(style.pixels * width / style.inches), MIN_PIXELS), MAX_PIXELS),
        is_exact=bool(typed.size),
        has_font_size=bool(typed.font_size),
    )


def numbered(path: Path, count: int) -> list[Path]:
    """Return the files for `count` slides: one PDF or web page, or slide-01.png and so on."""
    if path.suffix.lower() in (".pdf", ".html"):
        return [path]
    digits = max(len(str(count)), 2)
    return [path.with_stem(f"{path.stem}-{n:0{digits}}") for n in range(1, count + 1)]


def paired(path: Path) -> list[Path]:
    """Return the files for a question and its answer: exam-question.pdf and exam-answer.pdf."""
    return [path.with_stem(f"{path.stem}-{part}") for part in ("question", "answer")]
