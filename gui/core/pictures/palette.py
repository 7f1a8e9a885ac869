"""Colours and marker shapes. Pictures name a role or a class number; a palette gives the colour."""

import colorsys
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from algorithms.arrays import Floats

Role = Literal["paper", "ink", "muted", "faint", "accent", "alert", "good"]
Colour = Role | int
Rgb = tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Palette:
    roles: dict[Role, str]
    classes: tuple[str, ...]
    tint: float  # how much of a class's colour its region has
    grey: bool = False

    def rgb(self, colour: Colour) -> Rgb:
        if isinstance(colour, str):
            return _parsed(self.roles[colour])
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


@cache
def _parsed(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


def _roles(*codes: str) -> dict[Role, str]:
    names: tuple[Role, ...] = ("paper", "ink", "muted", "faint", "accent", "alert", "good")
    return dict(zip(names, codes, strict=True))


# The class colours are Okabe and Ito's, which people with colour blindness can tell apart.
LIGHT = Palette(
    _roles("ffffff", "1b1f27", "5f6775", "d9dde4", "6b3fc4", "b3261e", "17703f"),
    ("0072b2", "d55e00", "009e73", "cc79a7", "e69f00", "56b4e9", "9c9400"),
    tint=0.17,
)
DARK = Palette(
    _roles("16191f", "eef0f4", "a3abb9", "3a404c", "b79cff", "ff8a80", "6fd69a"),
    ("56b4e9", "f08a3c", "2cc79c", "e093c0", "f0e442", "3d8fd1", "e69f00"),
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
SHAPES: tuple[Floats | None, ...] = (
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
CROSS = 5
