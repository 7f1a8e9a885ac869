"""Fonts for exported text, with a fallback for scripts that the default font lacks."""

from functools import cache
from itertools import pairwise

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font, Kerning, LoadFlags

_DEFAULT = "DejaVu Sans"  # ships with matplotlib, so figures look the same everywhere


def font(text: str, bold: bool = False, italic: bool = False) -> FontProperties:
    return _properties(tuple(dict.fromkeys([_DEFAULT, *map(_family, text)])), bold, italic)


def width(text: str, bold: bool = False, italic: bool = False) -> float:
    """In ems."""
    kerning = sum(_kerning(pair, bold, italic) for pair in pairwise(text))
    return sum(_advance(character, bold, italic) for character in text) + kerning


@cache
def _properties(families: tuple[str, ...], bold: bool, italic: bool) -> FontProperties:
    return FontProperties(
        family=list(families),
        style="oblique" if italic else "normal",
        weight="bold" if bold else "normal",
    )


def _face(character: str, bold: bool, italic: bool) -> FT2Font:
    properties = _properties((_family(character),), bold, italic)
    return font_manager.get_font(font_manager.findfont(properties))


@cache
def _advance(character: str, bold: bool, italic: bool) -> float:
    face = _face(character, bold, italic)
    face.set_size(100, 72)
    return face.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


@cache
def _kerning(pair: tuple[str, str], bold: bool, italic: bool) -> float:
    face = _face(pair[0], bold, italic)
    face.set_size(100, 72)
    left, right = (face.get_char_index(ord(character)) for character in pair)
    return face.get_kerning(left, right, Kerning.UNFITTED) / 64 / 100


@cache
def _family(character: str) -> str:
    def preference(entry: font_manager.FontEntry) -> tuple[bool, bool]:
        return entry.name != _DEFAULT, "Sans" not in entry.name

    for entry in sorted(font_manager.fontManager.ttflist, key=preference):
        is_plain = entry.style == "normal" and entry.weight == 400
        if is_plain and "Last Resort" not in entry.name and ord(character) in _covered(entry.fname):
            return entry.name
    return _DEFAULT


@cache
def _covered(file: str) -> frozenset[int]:
    return frozenset(FT2Font(file).get_charmap())
