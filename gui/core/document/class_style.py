"""The colour and the marker that the user chose for a class."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

SHAPE_NAMES = (  # in the order in which classes get them
    "circle", "triangle", "square", "diamond", "triangle-down", "plus", "star", "cross",
    "triangle-right", "pentagon", "triangle-left",
)  # fmt: skip
COLOUR = r"\A(#[0-9a-f]{6})?\Z"
MARKER = rf"\A((hollow-)?({'|'.join(SHAPE_NAMES)})|[A-Za-z0-9])?\Z"


@dataclass(frozen=True)
class ClassStyle:
    """A class's colour and marker. An empty field means the default for the class's number."""

    colour: Annotated[str, Meta(pattern=COLOUR)] = ""
    marker: Annotated[str, Meta(pattern=MARKER)] = ""  # star, hollow-star, or a letter or digit


ClassStyles = tuple[ClassStyle, ...]  # by class number; it may end before the classes do


def style_of(styles: ClassStyles, class_number: int) -> ClassStyle:
    return styles[class_number] if class_number < len(styles) else ClassStyle()


def trimmed(styles: Sequence[ClassStyle]) -> ClassStyles:
    """Return the styles without the defaults at their end, so that equal looks compare equal."""
    count = max((at + 1 for at, style in enumerate(styles) if style != ClassStyle()), default=0)
    return tuple(styles[:count])


def carried_over(styles: ClassStyles, old: Sequence[str], new: Sequence[str]) -> ClassStyles:
    """Return the styles for a new list of classes, each of which keeps that of its name."""
    by_name = dict(zip(old, styles, strict=False))
    return trimmed([by_name.get(name, ClassStyle()) for name in new])
