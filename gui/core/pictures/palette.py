"""Colours and marker shapes. Pictures name a role or a class number; a palette gives its look."""

import colorsys
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

import numpy as np

from algorithms.arrays import Floats
from gui.core.document.class_style import SHAPE_NAMES, ClassStyles, style_of

Role = Literal["paper", "ink", "muted", "faint", "accent", "alert", "good"]
Colour = Role | int
Shape = str | int  # a marker's name, or a class number for that class's marker
Rgb = tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Palette:
    roles: dict[Role, str]
    classes: tuple[str, ...]
    tint: float  # how much of a class's colour its region has
    grey: bool = False
    styles: ClassStyles = ()

    def with_styles(self, styles: ClassStyles) -> "Palette":
        """Return the palette with the user's choices; the same object, so that caches hold."""
        return self if styles == self.styles else _with_styles(self, styles)

    def marker(self, shape: Shape) -> str:
        """Return a shape's name, perhaps after “hollow-”, or else a letter or digit."""
        if isinstance(shape, str):
            return shape
        return style_of(self.styles, shape).marker or SHAPE_NAMES[shape % len(SHAPE_NAMES)]

    @property
    def has_solid_markers(self) -> bool:
        """Whether every class's marker is a filled shape, which has a hollow form to spare."""
        return all(style.marker in ("", *SHAPE_NAMES) for style in self.styles)

    def rgb(self, colour: Colour) -> Rgb:
        if isinstance(colour, str):
            return _parsed(self.roles[colour])
        if chosen := style_of(self.styles, colour).colour:
            return self._adapted(chosen[1:])
        if colour < len(self.classes) or self.grey:
            return _parsed(self.classes[colour % len(self.classes)])
        red, green, blue = colorsys.hls_to_rgb(colour * 0.382 % 1, 0.38 + colour % 3 * 0.09, 0.6)
        return round(red * 255), round(green * 255), round(blue * 255)

    def hex(self, colour: Colour) -> str:
        return "#{:02x}{:02x}{:02x}".format(*self.rgb(colour))

    def on_paper(self, colour: Colour, share: float) -> Rgb:
        pairs = zip(self.rgb("paper"), self.rgb(colour), strict=True)
        red, green, blue = (round(paper + (own - paper) * share) for paper, own in pairs)
        return red, green, blue

    def region(self, class_number: int, strength: float = 1) -> Rgb:
        return self.on_paper(class_number, self.tint * strength)

    def _adapted(self, code: str) -> Rgb:
        """Return a colour that was chosen for white paper, as this palette shows it."""
        rgb = _parsed(code)
        if self.grey:
            return (grey := round(_luma(rgb))), grey, grey
        if _luma(self.rgb("paper")) > 128:
            return rgb
        if code in LIGHT.classes:
            return _parsed(self.classes[LIGHT.classes.index(code)])
        lift = max(1 - _luma(rgb) / 120, 0) * 0.9  # or black would be lost on the dark
        red, green, blue = (round(part + (255 - part) * lift) for part in rgb)
        return red, green, blue


@lru_cache(maxsize=64)
def _with_styles(palette: Palette, styles: ClassStyles) -> Palette:
    return replace(palette, styles=styles)


def _luma(rgb: Rgb) -> float:
    return 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2]


@cache
def _parsed(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


def _roles(*codes: str) -> dict[Role, str]:
    names: tuple[Role, ...] = ("paper", "ink", "muted", "faint", "accent", "alert", "good")
    return dict(zip(names, codes, strict=True))


# The first six are Okabe and Ito's, which people with colour blindness can tell apart.
NAMED_COLOURS = {
    "blue": "#0072b2",
    "vermilion": "#d55e00",
    "green": "#009e73",
    "pink": "#cc79a7",
    "orange": "#e69f00",
    "sky": "#56b4e9",
    "olive": "#8a8a00",
    "purple": "#8e1b8e",
    "brown": "#63391a",
    "lime": "#74d02c",
    "black": "#000000",
}
LIGHT = Palette(
    _roles("ffffff", "1b1f27", "5f6775", "d9dde4", "6b3fc4", "b3261e", "17703f"),
    tuple(code[1:] for name, code in NAMED_COLOURS.items() if name != "black"),
    tint=0.17,
)
DARK = Palette(
    _roles("16191f", "eef0f4", "a3abb9", "3a404c", "b79cff", "ff8a80", "6fd69a"),
    (
        *("56b4e9", "f08a3c", "2cc79c", "e093c0", "f0e442"),
        *("6478ff", "9a9a30", "d04fe0", "b0806a", "7fe04a"),
    ),
    tint=0.2,
)
GREYSCALE = Palette(
    _roles("ffffff", "000000", "555555", "d8d8d8", "000000", "000000", "000000"),
    ("111111", "999999", "555555", "777777", "333333"),
    tint=0.24,
    grey=True,
)


def _star(corners: int, outer: float, inner: float | None = None, turn: float = 0) -> Floats:
    radii = np.resize([outer] if inner is None else [outer, inner], corners)
    angles = 2 * np.pi * np.arange(corners) / corners + np.radians(turn)
    return np.column_stack([radii * np.sin(angles), -radii * np.cos(angles)])


def _cross(turn: float) -> Floats:
    arm = np.array([-0.42 - 1.2j, 0.42 - 1.2j, 0.42 - 0.42j]) * np.exp(1j * np.radians(turn))
    corners = np.concatenate([arm * 1j**quarter for quarter in range(4)])
    return np.column_stack([corners.real, corners.imag])


# Outlines of about the area of a unit circle, with y downwards. None is the circle itself.
_OUTLINES: tuple[Floats | None, ...] = (
    None,
    _star(3, 1.42),
    _star(4, 1.25, turn=45),
    _star(4, 1.28),
    _star(3, 1.42, turn=180),
    _cross(0),
    _star(10, 1.45, 0.7),
    _cross(45),
    _star(3, 1.42, turn=90),
    _star(5, 1.15),
    _star(3, 1.42, turn=270),
)
SHAPES = dict(zip(SHAPE_NAMES, _OUTLINES, strict=True))
CROSS = "plus"
LETTER_SIZE = 3.0  # a letter's em, in radii
