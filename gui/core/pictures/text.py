"""Typeset text as data. Only `rich` and `maths` read markup; users' text goes through `plain`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from algorithms.arrays import Floats

from .palette import Colour

# These start an item of a list, and of a list within it.
BULLETS = "•  ", "      \N{EN DASH}  "


@dataclass(frozen=True)
class Run:
    text: str
    colour: Colour = "ink"
    bold: bool = False
    italic: bool = False
    rise: int = 0  # 1 for a superscript, −1 for a subscript
    scale: float = 1
    level: int = 0  # Unicode's embedding level: odd for right to left
    is_code: bool = False  # monospaced, and a paragraph of its own that keeps its lines


@dataclass(frozen=True)
class Swatch:
    """A class's marker, in a line of text."""

    class_number: int
    hollow: bool = False


@dataclass(frozen=True)
class MarkSwatch:
    """A sample of a line, an area or a marker, in a line of text."""

    shape: str  # "line", "area", or a marker's name
    colour: Colour = "ink"
    is_open: bool = False  # a dashed line, or a hollow marker
    opacity: float = 1
    line: float = 1.6
    radius: float = 5


@dataclass(frozen=True)
class Matrix:
    cells: tuple[tuple[str, ...], ...]
    colour: Colour = "ink"


@dataclass(frozen=True)
class Formula:
    """A user's TeX, as filled outlines. Lengths are in ems, from the left end of the baseline."""

    source: str
    outlines: tuple[Floats, ...] = field(compare=False)
    width: float
    above: float
    below: float
    colour: Colour = "ink"
    scale: float = 1
    level: int = 0  # as a run's
    is_displayed: bool = False  # centred, on a line of its own


Item = Run | Swatch | MarkSwatch | Matrix | Formula
Rich = tuple[Item, ...]


@dataclass(frozen=True)
class TextTable:
    rows: Sequence[Sequence[Rich]]
    align: str  # l, c or r for each column


Sheet = Sequence[Rich | TextTable]  # paragraphs and tables, one below the other


def plain(text: str, colour: Colour = "ink", bold: bool = False, scale: float = 1) -> Rich:
    return (Run(text, colour, bold, scale=scale),)


@lru_cache(maxsize=1024)
def rich(markup: str, colour: Colour = "ink", bold: bool = False) -> Rich:
    """Typeset words, with formulas between dollar signs."""
    parts = enumerate(markup.split("$"))
    return tuple(
        item
        for index, part in parts
        if part
        for item in (maths if index % 2 else plain)(part, colour, bold)
    )


_TOKEN = re.compile(r"([_^]?)(\{[^}]*\}|(?<=[_^]).|\*[A-Za-z]|[A-Za-z]+|[α-ω]|[^A-Za-zα-ω_^*{]+)")


@lru_cache(maxsize=1024)
def maths(formula: str, colour: Colour = "ink", bold: bool = False) -> Rich:
    """Typeset a formula: single letters are italic, *w is a bold vector, _ lowers and ^ raises."""
    runs = []
    for script, token in _TOKEN.findall(formula):
        text, is_vector = token.strip("{}*"), token.startswith("*")
        italic = len(text) == 1 and text.isalpha() and not is_vector and script != "^"
        runs.append(Run(text, colour, bold or is_vector, italic, {"^": 1, "_": -1, "": 0}[script]))
    return tuple(runs)


def column_titles(*titles: str) -> list[Rich]:
    """Return the first row of a table. Formulas go between dollar signs."""
    return [rich(title, "muted") for title in titles]


def larger(text: Rich, scale: float) -> Rich:
    return tuple(
        replace(item, scale=scale) if isinstance(item, Run | Formula) else item for item in text
    )


def class_name(names: Sequence[str], number: int, bold: bool = False, most: int = 28) -> Rich:
    return Swatch(int(number)), Run(shortened(names[number], most), bold=bold)


def shortened(text: str, most: int = 28) -> str:
    """Return a user's name for something, fit to stand among other words."""
    text = " ".join(text.split())
    if len(text) > most:
        ending = text[-8:] if most > 9 else ""  # names often differ only at the end
        text = text[: most - len(ending) - 1] + "…" + ending
    if has_right_to_left(text):  # or the numbers after the name would move in front of it
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and not {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, text))


def number(value: float, digits: int = 3) -> str:
    """Format a number to `digits` significant digits. Below a billion, no whole digit is lost."""
    size = abs(value)
    if size == 0 or 1e-4 <= size < 1e9:
        decimals = max(digits - 1 - int(np.floor(np.log10(size))), 0) if size else 0
        text = f"{value + 0.0:.{decimals}f}"
        text = text.rstrip("0").rstrip(".") if decimals else text
    else:
        text = f"{value:.{digits}g}".replace("inf", "∞")
    return text.replace("-", "−")


def exact_number(value: float) -> str:
    """Return the shortest text that reads back as just this number."""
    return repr(value + 0.0).removesuffix(".0").replace("-", "−")


def vector(values: Iterable[float], digits: int = 3) -> str:
    return "(" + ", ".join(number(value, digits) for value in values) + ")"


def matrix(values: np.ndarray, digits: int = 3, colour: Colour = "ink") -> Rich:
    """Typeset a matrix, or a vector as a column."""
    rows = values.reshape(len(values), -1)
    return (Matrix(tuple(tuple(number(v, digits) for v in row) for row in rows), colour),)


def percent(part: int, whole: int) -> str:
    """Format a share as a percentage, which is 100% or 0% only if that is exact."""
    for decimals in range(1, 7):
        share = round(100 * part / whole, decimals)
        if 0 < share < 100 or part in (0, whole):
            break
    return f"{share:.10g}%"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def as_string(sheet: Sheet) -> str:
    """Return a sheet as plain text, for screen readers and tests."""

    def words(item: Item) -> str:
        match item:
            case Run():
                return item.text
            case Formula():
                return item.source
            case Matrix():
                return str([list(row) for row in item.cells])
        return ""

    def line(text: Rich) -> str:
        return "".join(map(words, text))

    return "\n".join(
        "\n".join(" ".join(map(line, row)) for row in block.rows)
        if isinstance(block, TextTable)
        else line(block)
        for block in sheet
    )
