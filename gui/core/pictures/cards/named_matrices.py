"""Small matrices as shaded tables, with the names of their rows and columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Floats

from ..picture import Area, Label, Mark, Picture
from ..surface import corners
from ..text import maths, number, plain, shortened
from .card import CardContext, diagram

_ROW_HEIGHT = 17  # pixels
_LETTER_WIDTH = 0.2  # cells
_LONGEST_NAME = 8  # letters, of a row


@dataclass(frozen=True, eq=False)
class Block:
    symbol: str
    values: Floats
    corner: tuple[float, float]  # the top left one, in cells across and down
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    largest: float = 0  # the entry that is shaded most deeply, if not its own largest


def _marks(block: Block, scale: float) -> Iterator[Mark]:
    (left, top), width = block.corner, block.values.shape[1]
    largest = block.largest or float(np.abs(block.values).max()) or 1

    def words(x: float, y: float, text: str, is_name: bool = False) -> Label:
        written = plain(text, "muted" if is_name else "ink", scale=scale)
        return Label(np.array([left + x, -top - y]), written, (1 if x < 0 else 0.5, 0.5))

    for (i, j), value in np.ndenumerate(block.values):
        share, x, y = abs(value) / largest, left + j, -top - i
        cell = corners(x + 0.02, x + 0.98, y - 0.96, y - 0.04)
        yield Area(cell, "accent" if share > 1e-9 else "muted", 0.08 + 0.4 * min(share, 1))
        digits = 2 if share < 0.1 or abs(value) < 1 else 3
        yield words(j + 0.5, i + 0.5, number(value * (share > 1e-9), digits))
    for i, name in enumerate(block.rows):
        yield words(-0.1, i + 0.5, shortened(name, _LONGEST_NAME), is_name=True)
    for j, name in enumerate(block.columns):
        yield words(j + 0.5, -0.5, shortened(name, 6), is_name=True)
    above = 1.5 if top == 0 else 0.6
    yield Label(np.array([left + width / 2, above - top]), maths(block.symbol, bold=True))


def named_matrices(context: CardContext, blocks: Sequence[Block]) -> Picture:
    right = max(it.corner[0] + it.values.shape[1] for it in blocks)
    bottom = max(it.corner[1] + len(it.values) for it in blocks) + 0.3
    letters = max((len(name) for it in blocks for name in it.rows), default=0)
    left = _LETTER_WIDTH * (min(letters, _LONGEST_NAME) + 1)
    scale = min(context.width / (right + left) / 44, 1)
    shape = (bottom + 2.2) * _ROW_HEIGHT / context.width
    frame = context.diagram_frame((-left, right, -bottom, 2.2), shape)
    return diagram(frame, [mark for block in blocks for mark in _marks(block, scale)])
