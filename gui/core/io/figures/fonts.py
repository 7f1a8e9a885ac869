"""Fonts for exported text, with a fallback for scripts that the default font lacks."""

import logging
import re
from functools import cache, lru_cache

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

from gui.core.pictures.text import has_right_to_left

# These ship with matplotlib, so figures look the same everywhere.
_SANS, _SERIFS = ("DejaVu Sans",), ("STIXGeneral", "DejaVu Serif")
_MONOSPACED = ("DejaVu Sans Mono", *_SANS)
# Computer Modern has no accents, and has other signs in the places of <, {, _ and the like.
_IN_COMPUTER_MODERN = re.compile(r"[A-Za-z0-9 !#%&'()*+,\-./:;=?@\[\]]+")
_PIECE = re.compile(rf"({_IN_COMPUTER_MODERN.pattern}(?![\u0300-\u036f]))")

# Embedding Computer Modern would log that the dates in its files are odd.
logging.getLogger("fontTools.ttLib.tables._h_e_a_d").setLevel(logging.ERROR)


def pieces(text: str, serif: bool) -> list[str]:
    """Return the stretches of a text that are each set by one call of `font`."""
    if not serif or has_right_to_left(text):
        return [text]
    return [piece for piece in _PIECE.split(text) if piece]


def font(text: str, bold: bool, italic: bool, serif: bool, is_code: bool = False) -> FontProperties:
    if serif and not is_code and _IN_COMPUTER_MODERN.fullmatch(text) and not (bold and italic):
        slanted = "cmmi10" if text.isalpha() else "cmti10"
        return _properties(("cmb10" if bold else slanted if italic else "cmr10",), False, False)
    first = _MONOSPACED if is_code else _SERIFS if serif else _SANS
    families = dict.fromkeys([first[0], *(_family(character, first) for character in text)])
    return _properties(tuple(families), bold, italic)


@lru_cache(maxsize=8192)
def width(text: str, bold: bool, italic: bool, serif: bool, is_code: bool) -> float:
    """Return the advance of the text in ems, with its letters joined and kerned as drawn."""
    properties = font(text, bold, italic, serif, is_code)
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
def _family(character: str, first: tuple[str, ...]) -> str:
    def preference(entry: font_manager.FontEntry) -> tuple[int, bool]:
        rank = first.index(entry.name) if entry.name in first else len(first)
        return rank, ("Serif" if first == _SERIFS else "Sans") not in entry.name

    for entry in sorted(font_manager.fontManager.ttflist, key=preference):
        is_plain = entry.style == "normal" and entry.weight == 400
        is_text = not re.match(r"Last Resort|cm\w+10|STIX(NonUni|Size)", entry.name)
        if is_plain and is_text and ord(character) in _covered(entry.fname):
            return entry.name
    return first[0]


@cache
def _covered(file: str) -> frozenset[int]:
    try:
        return frozenset(FT2Font(file).get_charmap())
    except (OSError, RuntimeError):  # removed or damaged since matplotlib listed it
        return frozenset()
