"""Reads and writes the text of single cells: numbers, missing values and formulas."""

import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats

_SHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
NO_LABEL = frozenset({"", "?", "nan", "n/a", "<na>", *_SHEET_ERRORS})
# Among numbers these are gaps too, but among words they may well name a class.
NO_NUMBER = NO_LABEL | {"na", "n.a.", "none", "null", "missing", "-", "--", "–", "—", "."}

AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")  # 1,234
ALMOST_NUMBER = re.compile(r"'?[-+<>~]?\d*[.,]\d+ ?[^\W\d]*'?")  # that, or 1.5 cm
# A line with a number whose decimal mark cannot be one for thousands: 1,5 or 1.234,567.
_DECIMAL = {
    mark: re.compile(
        rf"(?m)^ *[-+−]?(?![1-9]\d{{0,2}}[{mark}]\d{{3}} *$)(?:\d+|\d{{1,3}}(?:[{other}]\d{{3}})+)?"
        rf"[{mark}]\d+(?:[eE][-+]?\d+)? *$"
    )
    for mark, other in (".,", ",.")
}
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?")
_FORMULA = re.compile(r"'*\s*[-+=@].", re.DOTALL)
_PLAIN_NUMBER = re.compile(r"[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?")
_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\ufeff\x1a"))


def tidy(text: str) -> str:
    """Return the text with accents composed, invisible characters removed and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def fold(text: str) -> str:
    """Return a key that is equal for texts that differ only in case, spacing or Unicode form."""
    return tidy(text).casefold()


def is_missing(text: str) -> bool:
    return text.strip().lower() in NO_NUMBER


def is_number(text: str) -> bool:
    return not math.isnan(number(text, "."))


def is_fraction(text: str) -> bool:
    return number(text, ".") % 1 > 0


def is_word(text: str) -> bool:
    return not is_missing(text) and not is_number(text)


def decimal_mark(text: str) -> str:
    """Return the decimal mark of the cells, given one a line; empty if none or both show."""
    marks = [mark for mark, regex in _DECIMAL.items() if mark in text and regex.search(text)]
    return marks[0] if len(marks) == 1 else ""


def number(text: str, mark: str) -> float:
    """Return the cell's value, or NaN. The decimal mark settles only what 1,234 and 1.234 mean."""
    if "_" in text:  # Python reads 1_2 as 12
        return math.nan
    if mark != ",":
        try:
            return float(text)
        except ValueError:
            pass
    text = unicodedata.normalize("NFKC", text).replace("−", "-").strip("$€£¥% \t\r\n\0\ufeff")
    if grouped := _GROUPED.fullmatch(text):
        if not mark and AMBIGUOUS.fullmatch(text):
            return math.nan
        if grouped[1] != mark or not AMBIGUOUS.fullmatch(text.replace(".", ",")):
            text = text.replace(grouped[1], "")
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def numbers(cells: Sequence[str], mark: str) -> Floats:
    """Return `number` of each cell, at the speed of `float` if all are plain numbers."""
    joined = "\n".join(cells)
    if "_" not in joined and not (mark == "," and "." in joined):
        plain = joined.replace(",", ".").split("\n") if mark == "," else cells
        try:
            if len(plain) == len(cells):
                return np.fromiter(map(float, plain), np.float64, len(cells))
        except ValueError:
            pass
    known = {cell: number(cell, mark) for cell in set(cells)}
    return np.fromiter(map(known.__getitem__, cells), np.float64, len(cells))


def spell(value: float) -> str:
    """Return the shortest text that reads back as exactly the value; empty for NaN."""
    return "" if value != value else repr(value).removesuffix(".0")


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def quoted(text: str) -> str:
    """Return the text as a cell of delimited text, which a spreadsheet reads as text."""
    text = escape_formula(text)
    # Any separator is quoted, lest a spreadsheet in another locale split the text there.
    return '"' + text.replace('"', '""') + '"' if re.search(r"""["',;|\t\r\n]|^ """, text) else text


def unescape_formula(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
