"""kNN's answers for any k and any threshold, from one ranking of each pixel's neighbours.

A ranking is a 64-bit word for each class, whose bit r is set if the r-th nearest point has that
class. A class's votes are then the set bits among its first k. One more word marks the ranks at
which the next point may be as near. A block is ranked only once some vote leaves it in doubt.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...accelerated.distance_rounding import tie_margin
from ...accelerated.neighbour_search import nearest
from ...arrays import Floats, Indices, Mask
from ...classifiers import Classifier
from ...models.neighbours import NeighbourClassifier
from ...progress import batches, checkpoint
from ..grid import Grid, Image
from .blocks import TILE, Blocks
from .incremental import Predictions
from .outcomes import Outcomes, may_lead, within_total
from .subdivision import fill

Words = NDArray[np.uint64]  # (classes + 1) × places
Lists = NDArray[np.void]  # blocks, each with the points that are nearest to its centre

_LISTED = {24: 64, 51: 128}  # for k up to this, a block is measured against so many points
_RANKS = 64  # the bits in a word
_MOST_CLASSES, _MOST_POINTS, _MOST_WORDS = 8, 25_000, 12_000_000
_MOST_PIXELS_A_VOTE = 400  # pixels / (points × k); beyond it, a picture made afresh is quick
_SIZES, _LARGEST_RANKED = (32, 16, 8, 4, 2, 1), 16
_STEPS = 2**27  # in a block's longest distance, which leaves a key three bits for the class
_BATCH = 200_000  # distances


class Ranking:
    """The neighbours of a grid's pixels, kept while only the vote among them changes."""

    def __init__(self, model: NeighbourClassifier, grid: Grid) -> None:
        self._blocks = Blocks(model, grid)
        self._most_k = min(k for k in _LISTED if k >= model.k_used)
        self._count = _LISTED[self._most_k]
        largest = self._listed(*self._blocks.tiles(_SIZES[0]), _SIZES[0])
        self._lists = dict.fromkeys(_SIZES, largest[:0]) | {_SIZES[0]: largest}  # not yet ranked
        self._pixels = np.empty(0, np.intp)
        self._words: Words = np.empty((len(model.classes) + 1, 0), np.uint64)
        self._queries: tuple[Floats, Floats, Words] | None = None

    @classmethod
    def between(
        cls, old: Classifier | None, new: Classifier, grid: Grid, kept: "Ranking | None" = None
    ) -> "Ranking | None":
        """Return a ranking, `kept` if that will do, when only the vote has changed."""
        if not (isinstance(old, NeighbourClassifier) and isinstance(new, NeighbourClassifier)):
            return None
        if not (_is_modest(new, grid) and _same_neighbours(old, new)):
            return None
        if kept and kept._serves(new, grid):
            return kept
        pays = new.k_used * len(new.distinct) * _MOST_PIXELS_A_VOTE > np.prod(grid.shape)
        has_changed = (old.k_used, old.quota) != (new.k_used, new.quota)
        return cls(new, grid) if pays and has_changed else None

    def regions(self, model: Classifier, shades: bool = False) -> tuple[Image, Image | None]:
        """Return the classes and any shades, for a model that has this ranking's points."""
        assert isinstance(model, NeighbourClassifier)
        blocks = Blocks(model, self._blocks.grid, shades)
        self._paint_or_rank(blocks)
        values, in_doubt = _vote(blocks.outcomes, self._words)
        if np.count_nonzero(in_doubt) > blocks.image.size / 50:  # whole areas tie, as on a lattice
            fill(blocks, *blocks.tiles(TILE), TILE)
        else:
            blocks.pixels.ravel()[self._pixels] = values
            blocks.ask_later(*np.divmod(self._pixels[in_doubt], blocks.pixels.shape[1]))
            blocks.finish()
        return blocks.outcomes.parted(blocks.image)

    def predictions(self, model: Classifier, Q: Floats) -> Predictions:
        """Return such a model's predictions, from one search for all k."""
        assert isinstance(model, NeighbourClassifier)
        if not (self._queries and np.array_equal(self._queries[0], Q)):
            self._queries = Q, *_ranked_queries(self._blocks.model, Q, self._most_k + 1)
        _, distances, words = self._queries
        values, in_doubt = _vote(Outcomes(model), words)
        winners = values.astype(np.intp)
        winners[in_doubt] = model.decide(Q[in_doubt])
        return Predictions(Q, winners, distances[:, model.k_used - 1])

    def _serves(self, model: NeighbourClassifier, grid: Grid) -> bool:
        own = self._blocks
        is_same = np.array_equal(own.grid.xs, grid.xs) and np.array_equal(own.grid.ys, grid.ys)
        return is_same and model.k_used <= self._most_k and _same_neighbours(own.model, model)

    def _paint_or_rank(self, blocks: Blocks) -> None:
        """Paint the blocks that are not yet ranked. Rank those left in doubt, or split them."""
        kept, chosen = dict(self._lists), {}
        for size in _SIZES:
            lists = kept[size]
            if len(lists) == 0 or not (is_open := _paint_settled(blocks, lists, size)).any():
                continue
            kept[size], lists = lists[~is_open], lists[is_open]
            # With so wide a gap, a list holds every point that can vote anywhere in its block.
            gap = lists["distances"][:, -1] - lists["distances"][:, self._most_k - 1]
            is_ready = (gap > blocks.margin(size)) & (size <= _LARGEST_RANKED) | (size == 1)
            chosen[size], rest, half = lists[is_ready], lists[~is_ready], size // 2
            if len(rest):
                quarters = self._listed(*blocks.quarters(rest["row"], rest["column"], size), half)
                kept[half] = np.concatenate([kept[half], quarters])
        pixels, words = [self._pixels], [self._words]
        with ThreadPoolExecutor(2) as pool:
            for size, lists in chosen.items():
                pixels.append(blocks.pixels_in(lists["row"], lists["column"], size))
                parts = [lists[it] for it in batches(len(lists), _BATCH // size**2 // self._count)]
                for found in pool.map(partial(_ranked_pixels, blocks, size), parts):
                    checkpoint()
                    words.append(found)
        if chosen:  # only now, since a checkpoint may end the work
            self._lists, self._pixels, self._words = kept, np.hstack(pixels), np.hstack(words)

    def _listed(self, rows: Indices, columns: Indices, size: int) -> Lists:
        model, centres = self._blocks.model, self._blocks.centres(rows, columns, size)
        fields = [("distances", "f8"), ("near", "i4"), ("classes", "u1")]
        kinds = [(name, kind, self._count) for name, kind in fields]
        lists = np.empty(len(rows), [("row", np.intp), ("column", np.intp), *kinds])
        lists["row"], lists["column"] = rows, columns
        for part in batches(len(rows), _BATCH // self._count):
            found = nearest(model.distinct.point_tree, centres[part], self._count, model.p)
            lists["distances"][part], lists["near"][part] = found
        lists["classes"] = model.distinct.y[lists["near"]]
        return lists


def _is_modest(model: NeighbourClassifier, grid: Grid) -> bool:
    """Return whether a ranking would be small, and few of its points would coincide."""
    (points, features), classes = model.distinct.points.shape, len(model.classes)
    is_small = classes <= _MOST_CLASSES and (classes + 1) * np.prod(grid.shape) <= _MOST_WORDS
    is_plain = features == 2 and len(model.distinct) > 0.97 * points
    is_listed = model.k_used <= max(_LISTED) and max(_LISTED.values()) <= points <= _MOST_POINTS
    return bool(is_small and is_plain and is_listed)


def _same_neighbours(one: NeighbourClassifier, other: NeighbourClassifier) -> bool:
    these, those = ((it.distinct.points, it.distinct.y) for it in (one, other))
    return one.measures_like(other) and all(map(np.array_equal, these, those))


def _paint_settled(blocks: Blocks, lists: Lists, size: int) -> Mask:
    """Paint the blocks in which bounds on the votes settle every pixel, and mark the others."""
    k, margin, distances = blocks.model.k_used, blocks.margin(size), lists["distances"]
    numbers = np.arange(len(blocks.model.classes), dtype=np.uint8)
    is_class = lists["classes"] == numbers[:, None, None]
    always = distances[:, :k] < distances[:, k, None] - margin
    may_vote = distances <= distances[:, k - 1, None] + margin
    low, high = (
        marks.view(np.uint8).sum(axis=2, dtype=np.uint8).astype(np.intp)
        for marks in (is_class[..., :k] & always, is_class & may_vote)
    )
    low, high = within_total(low, high, k)
    values, is_open = blocks.outcomes.between(low, high, may_lead(low, high))
    is_open |= may_vote[:, -1]
    blocks.paint(lists["row"], lists["column"], size, values)
    return is_open


def _ranked_pixels(blocks: Blocks, size: int, lists: Lists) -> Words:
    """Rank the listed points at each pixel of the blocks, by keys whose low bits are the class."""
    distinct, p = blocks.model.distinct, blocks.model.p
    scale = 1 / (lists["distances"][:, -1:] + blocks.margin(size))
    rounding = 8 * int(min(2 * p * blocks.slack * scale.max(), 1) * _STEPS + 6)
    scale *= _STEPS ** (1 / p)
    centres = blocks.centres(lists["row"], lists["column"], size).T[:, :, None]
    offsets = (distinct.points.T.take(lists["near"], axis=1) - centres) * scale
    steps = np.outer(blocks.pitch, np.arange(size) - (size - 1) / 2)[:, None] * scale
    along = offsets[:, :, None] - steps[..., None]  # axes × blocks × pixels × points
    (np.square if p == 2 else np.abs)(along, out=along)
    across, down = along.astype(np.int32) << 3
    across |= lists["classes"][:, None]
    keys = across[:, None] + down[:, :, None]
    keys.sort()
    keys = keys[..., :_RANKS].ravel()
    is_close = np.zeros(len(keys), bool)
    np.less_equal(keys[1:] - keys[:-1], rounding, out=is_close[:-1])
    return _words(keys.astype(np.uint8) & 7, is_close, distinct.class_count)


def _ranked_queries(model: NeighbourClassifier, Q: Floats, ranks: int) -> tuple[Floats, Words]:
    places = Q * model.scales
    distances, near = nearest(model.distinct.point_tree, places, ranks, model.p)
    margins = tie_margin(np.abs(places).sum(axis=1, keepdims=True), distances)
    classes, is_close = np.zeros((len(Q), _RANKS), np.uint8), np.zeros((len(Q), _RANKS), bool)
    classes[:, :ranks] = model.distinct.y[near]
    is_close[:, : ranks - 1] = np.diff(distances) <= margins[:, 1:]
    return distances, _words(classes, is_close, len(model.classes))


def _words(classes: NDArray[np.uint8], is_close: Mask, count: int) -> Words:
    marks = [*(classes == c for c in range(count)), is_close]
    return np.array([np.packbits(it, bitorder="little") for it in marks]).view("<u8")


def _vote(outcomes: Outcomes, words: Words) -> tuple[Image, Mask]:
    """Return the value at each ranked place, and mark those that a tie in distance may turn."""
    k, members, close = outcomes.model.k_used, words[:-1], words[-1]
    votes = np.bitwise_count(members & (2**k - 1))
    leads, in_doubt = may_lead(votes, votes), close & 2 ** (k - 1) != 0
    tied = np.flatnonzero(leads.sum(axis=0, dtype=np.uint8) > 1)
    members = members.take(tied, axis=1) * leads.take(tied, axis=1)
    first = np.bitwise_or.reduce(members)
    first &= -first  # the lowest set bit, which is the nearest member of any leader
    leads[:, tied] = members & first != 0
    in_doubt[tied] |= close[tied] & first != 0
    return outcomes.between(votes, votes, leads)[0], in_doubt
