"""kNN's regions by certified subdivision: a block is split until its class is proven.

The distance to the j-th nearest point changes by at most r when the query moves by r. That settles
large blocks where one class has a safe majority, and elsewhere bounds who can vote in a block.
"""

import numpy as np

from ..arrays import Indices, Mask
from ..classifiers import KNN
from ..classifiers.sites import nearest
from ..progress import batches
from .ballots import Ballots, can_tie, count_ballots
from .blocks import TILE, Blocks
from .grid import Grid, Image


def neighbour_regions(model: KNN, grid: Grid) -> Image:
    blocks = Blocks(model, grid)
    fill(blocks, *blocks.tiles(TILE), TILE)
    return blocks.image


def fill(blocks: Blocks, rows: Indices, columns: Indices, size: int) -> None:
    """Paints the given blocks, and no other pixel."""
    k, classes = blocks.model.voters, len(blocks.model.classes)
    ballots: dict[int, list[Ballots]] = {}
    while size > 1 and len(rows):
        is_open = np.ones(len(rows), bool)
        for part in batches(len(rows), 400_000 // ((k + 16) * classes)):
            at = np.arange(part.start, part.stop)
            is_open[at] = ~_paint_majorities(blocks, rows[at], columns[at], size)
            if size <= LISTING and len(at := at[is_open[at]]):
                listed, found = _list_voters(blocks, rows[at], columns[at], size)
                ballots.setdefault(size, []).append(found)
                is_open[at[listed]] = False
        rows, columns = blocks.quarters(rows[is_open], columns[is_open], size)
        size //= 2
    blocks.ask(rows, columns)
    count_ballots(blocks, ballots)


LISTING = 32


def SPARE(k: int) -> int:
    return int(12 + 8 * k**0.5)


def _paint_majorities(blocks: Blocks, rows: Indices, columns: Indices, size: int) -> Mask:
    """A class holds m of the k votes while its m-th point is nearer than the others' (k−m+1)-th."""
    model, centres = blocks.model, blocks.centres(rows, columns, size)
    m = model.voters // 2 + 1
    near = np.stack([nearest(t, centres, m, model.p)[0] for t in model.sites.class_trees], axis=1)
    everyone, leader = np.arange(len(near)), near[:, :, -1].argmin(axis=1)
    own = near[everyone, leader, -1]
    near[everyone, leader] = np.inf
    intruders = (near <= (own + blocks.margin(size))[:, None, None]).sum(axis=(1, 2))
    safe: Mask = intruders <= model.voters - m
    blocks.paint(rows[safe], columns[safe], size, leader[safe])
    return safe


def _list_voters(
    blocks: Blocks, rows: Indices, columns: Indices, size: int
) -> tuple[Mask, Ballots]:
    """The blocks in which few enough sites can vote, and those sites."""
    model, sites, margin = blocks.model, blocks.model.sites, blocks.margin(size)
    count = min(model.voters + min(SPARE(model.voters), 64), len(sites))
    distances, near = nearest(sites.tree, blocks.centres(rows, columns, size), count, model.p)
    reach = sites.reach(distances, near, model.voters)[:, None]
    may_vote = distances <= reach + margin
    listed = ~may_vote[:, -1] | (count == len(sites))
    distances, near = distances[listed], near[listed]
    reach, may_vote = reach[listed], may_vote[listed]
    always = distances < reach - margin
    counts = sites.counts.take(near[:, : model.voters], axis=0)
    if can_tie(model):  # a tie goes to the nearest member, so those that may be it stay listed
        first = distances[:, : model.voters, None]
        member = np.where(counts > 0, first, np.inf).min(axis=1, keepdims=True)
        always[:, : model.voters] &= ~((counts > 0) & (first <= member + margin)).any(axis=2)
    votes = np.einsum("bs,bsc->cb", always[:, : model.voters].astype(np.intp), counts)
    in_doubt = may_vote & ~always
    return listed, Ballots(
        rows[listed], columns[listed], votes, in_doubt.sum(axis=1), near[in_doubt]
    )
