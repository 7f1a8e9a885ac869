"""kNN's regions by certified subdivision: a block is split until its class is proven.

The distance to the j-th nearest point changes by at most r when the query moves by r. That settles
large blocks where one class has a safe majority, and elsewhere bounds who can vote in a block.
"""

import math

import numpy as np

from ...accelerated.neighbour_search import nearest
from ...arrays import Floats, Indices, Mask
from ...models.neighbours import NeighbourClassifier
from ...progress import batches
from ..grid import Grid, Image
from . import dense
from .blocks import TILE, Blocks
from .outcomes import can_tie
from .vote_bounds import Candidates, settle_by_vote_bounds

_LISTING_SIZE = 32  # in a larger block, too many positions may vote
_FEW_CLASSES = 8  # with more, a search in each class is worth avoiding
_FEW_VOTES = 64  # with more, comparing every voter with every other position is too slow


def neighbour_regions(
    model: NeighbourClassifier, grid: Grid, shades: bool = False
) -> tuple[Image, Image | None]:
    """Return a kNN model's class at every pixel, and with `shades` the shade of its lead too."""
    blocks = Blocks(model, grid, shades)
    fill(blocks, *blocks.tiles(TILE), TILE)
    return blocks.outcomes.parted(blocks.image)


def fill(blocks: Blocks, rows: Indices, columns: Indices, size: int) -> None:
    """Paint the given blocks, and no other pixel."""
    pending = {size: [(rows, columns)]}
    if dense.is_suitable(blocks) and len(rows):
        blocks.model.distinct.start_building_trees()
        pending = dense.paint_dense_blocks(blocks, rows, columns, size)
    candidates: dict[int, list[Candidates]] = {}
    batch = 400_000 // ((blocks.model.k_used + 16) * len(blocks.model.classes))
    while pending:
        size = max(pending)
        rows, columns = map(np.concatenate, zip(*pending.pop(size), strict=True))
        if size == 1:
            blocks.ask_later(rows, columns)
            break
        for part in batches(len(rows), batch):
            r, c = rows[part], columns[part]
            possible = _may_have_majority(blocks, r, c, size)
            is_open = ~possible
            is_open[possible] = ~_paint_majorities(blocks, r[possible], c[possible], size)
            if size <= _LISTING_SIZE and is_open.any():
                listed, found = _list_candidates(blocks, r[is_open], c[is_open], size)
                candidates.setdefault(size, []).append(found)
                is_open[is_open] = ~listed
            pending.setdefault(size // 2, []).append(blocks.quarters(r[is_open], c[is_open], size))
    settle_by_vote_bounds(blocks, candidates)
    blocks.finish()


def _may_have_majority(blocks: Blocks, rows: Indices, columns: Indices, size: int) -> Mask:
    """Mark the blocks whose nearest few points do not rule out a safe majority."""
    model, distinct, m = blocks.model, blocks.model.distinct, int(blocks.outcomes.majorities.min())
    if len(model.classes) <= _FEW_CLASSES:
        return np.ones(len(rows), bool)
    count = min(2 * model.k_used + 4, len(distinct))
    distances, near = nearest(distinct.tree, blocks.centres(rows, columns, size), count, model.p)
    is_close = distances <= distinct.radius(distances, near, m)[:, None] + blocks.margin(size)
    points = np.einsum("bs,bsc->bc", is_close.astype(np.intp), distinct.counts.take(near, axis=0))
    return np.asarray(points.sum(axis=1) - points.max(axis=1) <= model.k_used - m)


def _paint_majorities(blocks: Blocks, rows: Indices, columns: Indices, size: int) -> Mask:
    """Paint and mark the blocks in which one class has a majority everywhere.

    A class holds m of the k votes while its m-th point is nearer than the others' (k−m+1)-th.
    """
    model, outcomes, majorities = blocks.model, blocks.outcomes, blocks.outcomes.majorities
    centres, most = blocks.centres(rows, columns, size), int(majorities.max())
    near = np.stack([nearest(t, centres, most, model.p)[0] for t in model.distinct.class_trees], 1)
    mth = near[:, np.arange(len(majorities)), majorities - 1]
    everyone, leader = np.arange(len(near)), mth.argmin(axis=1)
    own = mth[everyone, leader]
    near[everyone, leader] = np.inf
    rivals = (near <= (own + blocks.margin(size))[:, None, None]).sum(axis=(1, 2))
    safe: Mask = rivals <= model.k_used - majorities[leader]
    blocks.paint(rows[safe], columns[safe], size, outcomes.unanimous[leader[safe]])
    return safe


def _list_candidates(
    blocks: Blocks, rows: Indices, columns: Indices, size: int
) -> tuple[Mask, Candidates]:
    """Mark the blocks in which few enough positions can vote, and list those positions."""
    model, distinct, margin = blocks.model, blocks.model.distinct, blocks.margin(size)
    count = min(model.k_used + min(12 + 8 * math.isqrt(model.k_used), 64), len(distinct))
    centres = blocks.centres(rows, columns, size)
    distances, near = nearest(distinct.tree, centres, count, model.p)
    radius = distinct.radius(distances, near, model.k_used)[:, None]
    may_vote = distances <= radius + margin
    listed = ~may_vote[:, -1] | (count == len(distinct))
    distances, near = distances[listed], near[listed]
    radius, may_vote = radius[listed], may_vote[listed]
    always = distances < radius - margin
    if model.p == 2 and model.k_used < count and model.k_used <= _FEW_VOTES:
        _shorten_lists(blocks, centres[listed], near, size, may_vote, always)
    counts = distinct.counts.take(near[:, : model.k_used], axis=0)
    # A tie goes to the nearest member, so the positions that may be it stay listed.
    if can_tie(model):
        first = distances[:, : model.k_used, None]
        member = np.where(counts > 0, first, np.inf).min(axis=1, keepdims=True)
        always[:, : model.k_used] &= ~((counts > 0) & (first <= member + margin)).any(axis=2)
    votes = np.einsum("bs,bsc->cb", always[:, : model.k_used].astype(np.intp), counts)
    in_doubt = may_vote & ~always
    return listed, Candidates(
        rows[listed], columns[listed], votes, in_doubt.sum(axis=1), near[in_doubt]
    )


def _shorten_lists(
    blocks: Blocks, centres: Floats, near: Indices, size: int, may_vote: Mask, always: Mask
) -> None:
    """Narrow `may_vote` and widen `always`, by comparing the k nearest with each of the rest."""
    distinct, k = blocks.model.distinct, blocks.model.k_used
    for part in batches(len(near), 100_000 // (k * (near.shape[1] - k))):
        end = max(int(may_vote[part].sum(axis=1).max()), k)
        places = distinct.positions.take(near[part, :end], axis=0)
        behind = blocks.stay_farther(centres[part], places[:, k:], places[:, :k], size)
        may_vote[part, k:end] &= ~behind.all(axis=1).T
        if distinct.positions is distinct.points:  # the k-th stays in doubt: no list is empty
            always[part, : k - 1] |= behind[:, :-1].all(axis=0).T
