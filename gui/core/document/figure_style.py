"""What an author has typed about a scene's figure, and how each value is read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from msgspec import Meta

from algorithms.errors import Refusal

from .numerals import parse_number
from .view import Frame, View, is_drawable

MAX_CHARACTERS = 300
UNITS_AN_INCH = {"cm": 2.54, "mm": 25.4, "in": 1, "pt": 72}

Pair = tuple[float, float]
Words = Annotated[str, Meta(max_length=MAX_CHARACTERS)]
Preset = Literal["page", "slide", "column", "greyscale"]
AxesKind = Literal["numbers", "box", "none"]
LegendPlace = Literal[
    "auto", "top-left", "top-right", "bottom-left", "bottom-right", "below", "none"
]


@dataclass(frozen=True)
class FigureStyle:
    """The departures from a preset. None or an empty text leaves the choice to the preset."""

    preset: Preset | None = None
    size: tuple[float, float, str] | None = None  # the width, the height and their unit
    font_size: float | None = None  # in points
    serif: bool = False
    transparent: bool = False
    titled: bool = True
    title: Words = ""
    xlabel: Words = ""
    ylabel: Words = ""
    xlim: Pair | None = None
    ylim: Pair | None = None
    axes: AxesKind = "numbers"
    tick_step: Pair | None = None  # across and up
    grid: bool = False
    dots: bool = False  # whether the regions are dotted instead of tinted
    legend: LegendPlace = "auto"
    cards: tuple[str, ...] = ()  # the panels after the canvas

    def __post_init__(self) -> None:
        if self.size and not all(0.5 <= side <= 100 for side in self.inches):
            raise Refusal("Each side of a figure must be from 0.5 to 100 in (1.27 to 254 cm).")
        if self.font_size is not None and not 4 <= self.font_size <= 96:
            raise Refusal("The font size must be from 4 to 96 points.")
        if not all(is_drawable((*it, *it)) for it in (self.xlim, self.ylim) if it):
            raise Refusal("The limits must be a lower number and then a clearly higher one.")
        if self.tick_step and min(self.tick_step) <= 0:
            raise Refusal("The tick step must be more than 0.")
        if max(map(len, (self.title, self.xlabel, self.ylabel))) > MAX_CHARACTERS:
            raise Refusal(f"A title or a label can have at most {MAX_CHARACTERS} characters.")

    @property
    def inches(self) -> Pair:
        """The typed size."""
        assert self.size
        width, height, unit = self.size
        if unit not in UNITS_AN_INCH:
            raise Refusal(f"A size's unit must be one of {', '.join(UNITS_AN_INCH)}.")
        return width / UNITS_AN_INCH[unit], height / UNITS_AN_INCH[unit]

    def for_other_axes(self) -> "FigureStyle":
        """Return the style without what was typed about the features on the axes."""
        return replace(self, xlabel="", ylabel="", xlim=None, ylim=None, tick_step=None)

    def frame(self, view: View, width: float, height: float, pixel_ratio: float) -> Frame:
        """Return the view's frame within the typed limits, which come before equal scales."""
        across, up = self.xlim or view.extent[:2], self.ylim or view.extent[2:]
        free = replace(view, extent=(*across, *up)).frame(width, height, pixel_ratio)
        across, up = self.xlim or free.extent[:2], self.ylim or free.extent[2:]
        return replace(free, extent=(*across, *up))


def parse_size(text: str) -> tuple[float, float, str]:
    units = "|".join(UNITS_AN_INCH)
    found = re.fullmatch(
        rf"([\d.,]+) *({units})? *[x×] *([\d.,]+) *({units})", text.strip().lower()
    )
    if not found or found[2] not in (None, found[4]):
        raise Refusal("Write the size as 8x6cm or 3x2in; mm and pt work too.")
    return parse_number(found[1]), parse_number(found[3]), found[4]


def parse_font_size(text: str) -> float:
    return parse_number(text.strip().removesuffix("pt"))


def parse_limits(text: str) -> Pair:
    if len(numbers := _numbers(text)) != 2:
        raise Refusal("Write the limits as two numbers, such as -3, 4.")
    return numbers[0], numbers[1]


def parse_tick_step(text: str) -> Pair:
    if re.fullmatch(r"0,\d+", text.strip()):  # no step is 0, so this comma is a decimal mark
        text = text.replace(",", ".")
    if len(numbers := _numbers(text)) > 2:
        raise Refusal("Write one tick step, or one across and one up, such as 1, 0.5.")
    return numbers[0], numbers[-1]


def _numbers(text: str) -> list[float]:
    """Return the numbers in a list. Where spaces part them, a comma may be a decimal mark."""
    parts = re.split(r"\s*[;:]\s*|\s*,\s+|\s+,?", text.strip())
    return [parse_number(part) for part in (parts if len(parts) > 1 else text.split(","))]


def parse_cards(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.strip() for name in text.split(",") if name.strip()))


# For each field that is typed but is no text.
PARSERS: dict[str, Callable[[str], object]] = {
    "size": parse_size,
    "font_size": parse_font_size,
    "xlim": parse_limits,
    "ylim": parse_limits,
    "tick_step": parse_tick_step,
    "cards": parse_cards,
}
