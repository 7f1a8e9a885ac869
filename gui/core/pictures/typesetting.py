"""Lays out lines, paragraphs, matrices and tables on a surface."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from .direction import from_left_to_right, is_right_to_left
from .formulas import in_serif
from .picture import Area, Lines, Markers, Symbol
from .surface import FONT_SIZE, Surface, corners
from .text import (
    BULLETS,
    Formula,
    Item,
    MarkSwatch,
    Matrix,
    Rich,
    Run,
    Sheet,
    Swatch,
    TextTable,
    larger,
)

_LINE = FONT_SIZE * 1.4
_BASELINE = FONT_SIZE * 0.35  # below the middle of a line
_FORMULA_EM = FONT_SIZE * 0.94
_SWATCH = FONT_SIZE * 1.25
_CELL_GAP = FONT_SIZE * 0.7
_PARAGRAPH_GAP = FONT_SIZE * 0.4


@dataclass(frozen=True)
class Typesetter:
    surface: Surface

    def size(self, line: Rich) -> tuple[float, float]:
        return sum(map(self._width, line)), max(map(_height, line), default=0)

    def fitted(self, line: Rich, width: float, scale: float = 1) -> Rich:
        """Return the line at this scale, or smaller if it would not fit the width."""
        scale = min(scale, 0.97 * width / (self.size(larger(line, 1))[0] or 1))
        # A screen's type comes in whole pixels, so its width is not in proportion to the scale.
        smaller = (larger(line, scale * 0.97**step) for step in range(8))
        return next((it for it in smaller if self.size(it)[0] <= width), larger(line, scale))

    def draw_line(self, line: Rich, x: float, middle: float) -> None:
        scale = _scale(line)
        for item in from_left_to_right(line):
            if isinstance(item, Run):
                drop = _BASELINE * scale - FONT_SIZE * {0: 0, 1: 0.38, -1: -0.22}[item.rise]
                self.surface.text(x, middle + drop, item)
            elif isinstance(item, Formula):
                start, em = np.array([x, middle + _BASELINE * scale]), _FORMULA_EM * item.scale
                self.surface.glyphs(
                    [start + em * ring for ring in self._in_face(item).outlines], item.colour
                )
            elif isinstance(item, Swatch):
                symbol = Symbol(item.class_number, 5, item.class_number, item.hollow)
                self.surface.markers(Markers(np.array([[x + 6.5, middle]]), (symbol,)))
            elif isinstance(item, MarkSwatch):
                self._draw_sample(item, x + 6.5, middle)
            else:
                self._draw_matrix(item, x, middle)
            x += self._width(item)

    def lay_out(self, sheet: Sheet, width: float) -> tuple[list[tuple[Rich, float, float]], float]:
        """Return each line with its left end and its middle, and the height of them all."""
        placed, top = list[tuple[Rich, float, float]](), 0.0
        for block in sheet:
            top += _PARAGRAPH_GAP * _scale(block) if placed else 0
            air = _PARAGRAPH_GAP * _scale(block) / 2 if is_displayed(block) else 0
            top += air
            if isinstance(block, TextTable):
                rows = list(self._table_rows(block, width))
            else:
                rows = [[line] for line in self._paragraph_lines(block, width)]
            for row in rows:
                height = max((_height(item) for line, _ in row for item in line), default=0)
                placed += [(line, x, top + height / 2) for line, x in row]
                top += height
            top += air
        return placed, top

    def draw_sheet(self, sheet: Sheet, width: float) -> None:
        for line, left, middle in self.lay_out(sheet, width)[0]:
            self.draw_line(line, left, middle)

    def wrapped(self, paragraph: Rich, width: float) -> list[Rich]:
        if self.size(paragraph)[0] <= width:
            return [paragraph]
        lines: list[Rich] = [()]
        used = 0.0
        for word in words_of(paragraph):
            length = self.size(word)[0]
            if used and used + length > width + 3:  # the word's last space may hang over
                lines.append(())
                used = 0
            lines[-1] = continued(lines[-1], word)
            used += length
        return [_without_last_space(line) for line in lines]

    def _paragraph_lines(self, paragraph: Rich, width: float) -> list[tuple[Rich, float]]:
        """Return each line with its left end. An item's later lines start under its first word."""
        if is_code(paragraph):
            return list(self._code_lines(paragraph[0]))
        if is_displayed(paragraph):
            line = self.fitted(paragraph, width, _scale(paragraph))
            return [(line, (width - self.size(line)[0]) / 2)]
        bullet = paragraph[:1] if is_item(paragraph) else ()
        indent = self.size(bullet)[0]
        first, *rest = self.wrapped(paragraph[len(bullet) :], width - indent)
        lines = [(bullet + first, 0.0), *((line, indent) for line in rest)]
        if is_right_to_left(paragraph):
            return [(line, max(width - x - self.size(line)[0], 0)) for line, x in lines]
        return lines

    def _code_lines(self, code: Item) -> Iterator[tuple[Rich, float]]:
        """Yield each line with its indent as a length, since SVG viewers drop leading spaces."""
        assert isinstance(code, Run)
        space = self._width(replace(code, text=" "))
        for line in code.text.split("\n"):
            text = line.lstrip(" ")
            yield (replace(code, text=text),), space * (1 + len(line) - len(text))

    def _table_rows(self, table: TextTable, width: float) -> Iterator[list[tuple[Rich, float]]]:
        lengths = np.array([[self.size(cell)[0] for cell in row] for row in table.rows])
        widths = lengths.max(axis=0)
        if widths.sum() + 3 * len(widths) > width:  # too wide: each row becomes a paragraph
            for row in table.rows:
                joined = tuple(item for cell in row if cell for item in (*cell, Run(" ")))
                yield from ([(line, 0.0)] for line in self.wrapped(joined, width))
            return
        gap = min(_CELL_GAP, (width - widths.sum()) / len(widths))
        lean = np.array([{"l": 0, "c": 0.5, "r": 1}[letter] for letter in table.align])
        lefts = (widths + gap).cumsum() - widths - gap + (widths - lengths) * lean
        for row, places in zip(table.rows, lefts.tolist(), strict=True):
            yield list(zip(row, places, strict=True))

    def _width(self, item: Item) -> float:
        if isinstance(item, Run):
            return self.surface.text_width(item)
        if isinstance(item, Formula):
            return self._in_face(item).width * _FORMULA_EM * item.scale
        if isinstance(item, Swatch | MarkSwatch):
            return _SWATCH
        return sum(self._columns(item)) + 5

    def _in_face(self, formula: Formula) -> Formula:
        return in_serif(formula) if self.surface.is_serif else formula

    def _columns(self, matrix: Matrix) -> list[float]:
        return [
            max(self.surface.text_width(Run(cell)) for cell in column) + _CELL_GAP
            for column in zip(*matrix.cells, strict=True)
        ]

    def _draw_sample(self, it: MarkSwatch, x: float, y: float) -> None:
        if it.shape == "line":
            ends = np.array([[x - 7.5, y], [x + 6.5, y]])
            width = min(it.line, 1.3) if it.is_open else it.line  # or one dash would fill it
            self.surface.lines(Lines(ends, it.colour, width, it.opacity, it.is_open))
        elif it.shape == "area":
            self.surface.area(Area(corners(x - 6, x + 6, y - 5, y + 5), it.colour, it.opacity))
        else:
            symbol = Symbol(it.colour, it.radius, it.shape, it.is_open, it.line, it.opacity)
            self.surface.markers(Markers(np.array([[x, y]]), (symbol,)))

    def _draw_matrix(self, matrix: Matrix, x: float, middle: float) -> None:
        half = len(matrix.cells) * _LINE / 2
        rights = x + 2.5 + np.cumsum(self._columns(matrix))
        for index, row in enumerate(matrix.cells):
            for cell, right in zip(row, rights, strict=True):
                run = Run(cell, matrix.colour)
                left = right - _CELL_GAP / 2 - self.surface.text_width(run)
                self.draw_line((run,), left, middle - half + (index + 0.5) * _LINE)
        ys = middle + (half - 1) * np.array([-1, -1, 1, 1])
        for edge, inward in ((x + 2.5, 3), (rights[-1], -3)):
            xs = edge + inward * np.array([1, 0, 0, 1])
            self.surface.lines(Lines(np.column_stack([xs, ys]), matrix.colour))


def is_displayed(block: Rich | TextTable) -> bool:
    items = () if isinstance(block, TextTable) else block
    return any(isinstance(item, Formula) and item.is_displayed for item in items)


def is_code(paragraph: Rich) -> bool:
    return any(isinstance(item, Run) and item.is_code for item in paragraph)


def is_item(paragraph: Rich) -> bool:
    return any(isinstance(item, Run) and item.text in BULLETS for item in paragraph[:1])


def _scale(block: Rich | TextTable) -> float:
    items = () if isinstance(block, TextTable) else block
    return max((item.scale for item in items if isinstance(item, Run | Formula)), default=1)


def _height(item: Item) -> float:
    if isinstance(item, Run):
        return _LINE * item.scale
    if isinstance(item, Matrix):
        return len(item.cells) * _LINE + 4
    if isinstance(item, Formula):
        reach = max(item.above * _FORMULA_EM - _BASELINE, item.below * _FORMULA_EM + _BASELINE)
        return max(2 * reach, _LINE) * item.scale
    return 0 if isinstance(item, MarkSwatch) else _LINE


def continued(line: Rich, word: Rich) -> Rich:
    """Append a word to a line. Words in one style stay one run, for kerning and for search."""
    last, first = line[-1] if line else None, word[0]
    if isinstance(last, Run) and isinstance(first, Run) and replace(last, text=first.text) == first:
        return (*line[:-1], replace(last, text=last.text + first.text), *word[1:])
    return line + word


def _without_last_space(line: Rich) -> Rich:
    """Return the line, less a last space that reordering could move into its middle."""
    last = line[-1] if line else None
    if isinstance(last, Run) and last.level:
        return (*line[:-1], replace(last, text=last.text.rstrip(" ")))
    return line


def words_of(paragraph: Rich) -> Iterator[Rich]:
    """Yield a paragraph's words, each with the spaces after which a line may break."""
    word: list[Item] = []
    for item in paragraph:
        if not isinstance(item, Run):
            word.append(item)
            continue
        for piece in re.findall(r"[^ ]* +|[^ ]+", item.text):
            word.append(replace(item, text=piece))
            if piece.endswith(" "):
                yield tuple(word)
                word = []
    if word:
        yield tuple(word)
