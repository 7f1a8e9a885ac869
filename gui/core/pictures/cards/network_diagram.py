"""A network as columns of units, each a small picture of the canvas, joined by their weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from algorithms.arrays import Extent, Floats
from algorithms.network import Network
from gui.core.document import edits
from gui.core.document.scene import Scene

from ..layers.context import segments
from ..layers.unit import Unit, chosen_unit, network_of, places_in, signed_levels, unit_values
from ..picture import Label, Lines, Mark, Markers, Raster, Symbol
from ..text import Rich, maths, number, plain
from .card import Card, CardAction, CardContext, diagram

_MOST_UNITS = 16  # in a column
_CELLS, _GAP = 28, 4  # along a small picture's side, and between two pictures
_HEADING, _COLUMN_HEIGHT, _LARGEST_SIDE = 20, 270, 64  # pixels
_EDGE_WIDTHS = (0.4, 0.9, 1.6, 2.6)
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1], [np.nan, np.nan]]) / 2


@dataclass(frozen=True, eq=False)
class _Column:
    centres: Floats
    side: float

    @property
    def box(self) -> Extent:
        (x, top), (_, bottom), half = self.centres[0], self.centres[-1], self.side / 2
        return x - half, x + half, bottom - half, top + half


def network_diagram(context: CardContext) -> Card:
    network = network_of(context.fitted)
    columns = _columns(network, context.width)
    chosen = chosen_unit(context.scene, network)
    if chosen and chosen[1] >= _MOST_UNITS:
        chosen = None
    top = max(column.box[3] for column in columns)
    largest = max(np.abs(W).max() for W, _ in network.layers)
    marks = [*_edges(network, columns, largest, chosen), *_pictures(context, columns)]
    for layer, (column, name) in enumerate(zip(columns, _headings(context), strict=True)):
        marks.append(Label(np.array([column.centres[0, 0], top + _HEADING / 2]), name))
        if chosen and chosen[0] == layer:
            marks.append(Lines(column.centres[chosen[1]] + _SQUARE * column.side, "accent", 3))
    extent = 0, context.width, -top - 3, top + _HEADING
    frame = context.diagram_frame(extent, (extent[3] - extent[2]) / context.width)

    def point(scene: Scene, place: Floats | None) -> Scene:
        unit = None if place is None else _unit_at(place, columns)
        return edits.set_overlays(scene, pointed_unit=unit)

    def pin(place: Floats) -> CardAction:
        return CardAction("", partial(_toggle_pin, unit=_unit_at(place, columns)))

    sheet = [
        plain("Positive", 1, True)
        + plain(" and ", "muted")
        + plain("negative", 0, True)
        + plain(f" weights, up to {number(largest, 2)}.", "muted")
    ]
    if network.activation == "relu":
        sheet.append(plain("Each picture is deepest at its own largest value.", "muted"))
    if max(network.sizes) > _MOST_UNITS:
        sheet.append(plain(f"Only a layer's first {_MOST_UNITS} units are drawn.", "muted"))
    hint = "Point at a unit to see it on the canvas; a click keeps it there."
    return Card(sheet, diagram(frame, marks), hint=hint, pick=pin, drags=False, point=point)


def _toggle_pin(scene: Scene, unit: Unit | None) -> Scene:
    return edits.set_overlays(scene, unit=None if unit == scene.overlays.unit else unit)


def _columns(network: Network, width: float) -> list[_Column]:
    largest = min(_LARGEST_SIDE, 0.6 * width / len(network.sizes))
    xs = np.linspace(largest / 2 + 3, width - largest / 2 - 3, len(network.sizes))
    columns, spacing = [], 1 + _GAP / _CELLS
    for x, size in zip(xs, network.sizes, strict=True):
        count = min(size, _MOST_UNITS)
        side = min(largest, _COLUMN_HEIGHT / count / spacing)
        ys = ((count - 1) / 2 - np.arange(count)) * side * spacing
        columns.append(_Column(np.column_stack([np.full(count, x), ys]), side))
    return columns


def _unit_at(place: Floats, columns: list[_Column]) -> Unit | None:
    for layer, column in enumerate(columns):
        distances = np.abs(column.centres - place).max(axis=1)
        if distances.min() <= 0.7 * column.side:
            return layer, int(distances.argmin())
    return None


def _headings(context: CardContext) -> list[Rich]:
    hidden = len(network_of(context.fitted).sizes) - 2
    names = ["input", *(f"layer {n + 1}" if hidden < 4 else str(n + 1) for n in range(hidden))]
    return [*(plain(name, "muted", scale=0.85) for name in names), maths("P", "muted")]


def _edges(
    network: Network, columns: list[_Column], largest: float, chosen: Unit | None
) -> Iterator[Mark]:
    """Yield a mark for each sign and width. With a chosen unit, the others' edges fade."""
    starts, ends, weights, are_chosen = [], [], [], []
    for layer, (W, _) in enumerate(network.layers):
        left, right = columns[layer : layer + 2]
        to, source = np.indices((len(right.centres), len(left.centres))).reshape(2, -1)
        starts.append(left.centres[source] + [left.side / 2, 0])
        ends.append(right.centres[to] - [right.side / 2, 0])
        weights.append(W[to, source])
        pairs = zip(source.tolist(), to.tolist(), strict=True)
        are_chosen.append([chosen in (None, (layer, i), (layer + 1, j)) for i, j in pairs])
    start, end = np.concatenate(starts), np.concatenate(ends)
    weight, is_chosen = np.concatenate(weights), np.concatenate(are_chosen)
    grades = np.digitize(np.abs(weight), np.linspace(0, largest, len(_EDGE_WIDTHS) + 1)[1:-1])
    if chosen:
        yield Lines(segments(start[~is_chosen], end[~is_chosen]), "faint", 0.6)
    for grade, width in enumerate(_EDGE_WIDTHS):
        for colour, has_sign in enumerate((weight < 0, weight >= 0)):
            rows = (grades == grade) & has_sign & is_chosen
            if rows.any():
                yield Lines(segments(start[rows], end[rows]), colour, width, 0.75)


def _pictures(context: CardContext, columns: list[_Column]) -> Iterator[Mark]:
    """Yield the units' pictures, as one image a column, since each image is slow to paint."""
    fitted, extent = context.fitted, context.frame.extent
    values = unit_values(fitted, places_in(extent, (_CELLS, _CELLS)))
    for layer, column in enumerate(columns):
        levels = signed_levels(values[layer][:_MOST_UNITS], layer, network_of(fitted))
        tiles = np.pad(levels.reshape(-1, _CELLS, _CELLS), ((0, 0), (0, _GAP), (0, 0)))
        yield Raster((1 + tiles.reshape(-1, _CELLS)[:-_GAP]) / 2, column.box, heat=True)
        gaps, half = (column.centres[1:] + column.centres[:-1]) / 2, [column.side / 2, 0]
        if len(gaps):
            yield Lines(segments(gaps - half, gaps + half), "paper", column.side * _GAP / _CELLS)
    outlines = [(it.centres[:, None] + _SQUARE * it.side).reshape(-1, 2) for it in columns]
    yield Lines(np.concatenate(outlines), "muted", 0.7)
    if context.probe is not None:
        x0, x1, y0, y1 = extent
        offset = (context.probe - [x0, y0]) / [x1 - x0, y1 - y0] - 0.5
        if np.abs(offset).max() <= 0.5:
            dots = np.concatenate([it.centres + offset * it.side for it in columns])
            yield Markers(dots, (Symbol("ink", 1.8),))
