"""Fonts for exported text, with a fallback for scripts that the default font lacks."""

from functools import cache, lru_cache

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

_DEFAULT = "DejaVu Sans"  # ships with matplotlib, so figures look the same everywhere


def font(text: str, bold: bool = False, italic: bool = False) -> FontProperties:
    return _properties(tuple(dict.fromkeys([_DEFAULT, *map(_family, text)])), bold, italic)


@lru_cache(maxsize=8192)
def width(text: str, bold: bool = False, italic: bool = False) -> float:
    """Return the advance of the text in ems, with its letters joined and kerned as drawn."""
    properties = font(text, bold, italic)
    # matplotlib measures ink, so bars stand in for the two ends.
    with_text, without = (
        text_to_path.get_text_width_height_descent(barred, properties, ismath=False)[0]
        for barred in (f"|{text}|", "||")
    )
    return (with_text - without) / properties.get_size_in_points()


@cache
def _properties(families: tuple[str, ...], bold: bool, italic: bool) -> FontProperties:
    return FontProperties(
        family=list(families),
        style="oblique" if italic else "normal",
        weight="bold" if bold else "normal",
    )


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
