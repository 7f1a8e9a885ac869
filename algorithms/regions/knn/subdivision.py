"""kNN's regions by certified subdivision: a block is split until its class is proven.

The distance to the j-th nearest point changes by at most r when the query moves by r. That settles
large blocks where one class has a safe majority, and elsewhere bounds who can vote in a block.
"""

import math

import numpy as np

from ...accelerated.neighbour_search import nearest
from ...arrays import Indices, Mask
from ...classifiers import KNN
from ...progress import batches
from ..grid import Grid, Image
from . import dense
from .blocks import TILE, Blocks
from .vote_bounds import Ballots, can_tie, count_ballots

_LISTING_SIZE = 32  # in a larger block, too many sites may vote
_FEW_CLASSES = 8  # with more, a search in each class is worth avoiding


def neighbour_regions(model: KNN, grid: Grid, shades: bool = False) -> Image:
    blocks = Blocks(model, grid, shades)
    fill(blocks, *blocks.tiles(TILE), TILE)
    return blocks.image


def fill(blocks: Blocks, rows: Indices, columns: Indices, size: int) -> None:
    """Paints the given blocks, and no other pixel."""
    pending = {size: [(rows, columns)]}
    if dense.suits(blocks) and len(rows) and not blocks.shades:
        blocks.model.sites.plant_trees()
        pending = dense.paint_crowds(blocks, rows, columns, size)
    ballots: dict[int, list[Ballots]] = {}
    batch = 400_000 // ((blocks.model.voters + 16) * len(blocks.model.classes))
    while pending:
        size = max(pending)
        rows, columns = map(np.concatenate, zip(*pending.pop(size), strict=True))
        if size == 1:
            blocks.ask_later(rows, columns)
            break
        for part in batches(len(rows), batch):
            r, c = rows[part], columns[part]
            hopeful = _may_have_majority(blocks, r, c, size)
            is_open = ~hopeful
            is_open[hopeful] = ~_paint_majorities(blocks, r[hopeful], c[hopeful], size)
            if size <= _LISTING_SIZE and is_open.any():
                listed, found = _list_voters(blocks, r[is_open], c[is_open], size)
                ballots.setdefault(size, []).append(found)
                is_open[is_open] = ~listed
            pending.setdefault(size // 2, []).append(blocks.quarters(r[is_open], c[is_open], size))
    count_ballots(blocks, ballots)
    blocks.finish()


def _may_have_majority(blocks: Blocks, rows: Indices, columns: Indices, size: int) -> Mask:
    """False where the nearest few sites already hold too many points of other classes."""
    model, sites, m = blocks.model, blocks.model.sites, _majority(blocks)
    if len(model.classes) <= _FEW_CLASSES:
        return np.ones(len(rows), bool)
    count = min(2 * model.voters + 4, len(sites))
    distances, near = nearest(sites.tree, blocks.centres(rows, columns, size), count, model.p)
    is_close = distances <= sites.reach(distances, near, m)[:, None] + blocks.margin(size)
    points = np.einsum("bs,bsc->bc", is_close.astype(np.intp), sites.counts.take(near, axis=0))
    return np.asarray(points.sum(axis=1) - points.max(axis=1) <= model.voters - m)


def _majority(blocks: Blocks) -> int:
    """The votes that settle a block; a shade is only settled by all of them."""
    return blocks.model.voters if blocks.shades else blocks.model.voters // 2 + 1


def _paint_majorities(blocks: Blocks, rows: Indices, columns: Indices, size: int) -> Mask:
    """A class holds m of the k votes while its m-th point is nearer than the others' (k−m+1)-th."""
    model, centres, m = blocks.model, blocks.centres(rows, columns, size), _majority(blocks)
    near = np.stack([nearest(t, centres, m, model.p)[0] for t in model.sites.class_trees], axis=1)
    everyone, leader = np.arange(len(near)), near[:, :, -1].argmin(axis=1)
    own = near[everyone, leader, -1]
    near[everyone, leader] = np.inf
    intruders = (near <= (own + blocks.margin(size))[:, None, None]).sum(axis=(1, 2))
    safe: Mask = intruders <= model.voters - m
    values = blocks.shade(np.full(len(rows), m)) if blocks.shades else leader
    blocks.paint(rows[safe], columns[safe], size, values[safe])
    return safe


def _list_voters(
    blocks: Blocks, rows: Indices, columns: Indices, size: int
) -> tuple[Mask, Ballots]:
    """The blocks in which few enough sites can vote, and those sites."""
    model, sites, margin = blocks.model, blocks.model.sites, blocks.margin(size)
    count = min(model.voters + min(12 + 8 * math.isqrt(model.voters), 64), len(sites))
    distances, near = nearest(sites.tree, blocks.centres(rows, columns, size), count, model.p)
    reach = sites.reach(distances, near, model.voters)[:, None]
    may_vote = distances <= reach + margin
    listed = ~may_vote[:, -1] | (count == len(sites))
    distances, near = distances[listed], near[listed]
    reach, may_vote = reach[listed], may_vote[listed]
    always = distances < reach - margin
    counts = sites.counts.take(near[:, : model.voters], axis=0)
    # A tie goes to the nearest member, so the sites that may be it stay listed.
    if can_tie(model) and not blocks.shades:
        first = distances[:, : model.voters, None]
        member = np.where(counts > 0, first, np.inf).min(axis=1, keepdims=True)
        always[:, : model.voters] &= ~((counts > 0) & (first <= member + margin)).any(axis=2)
    votes = np.einsum("bs,bsc->cb", always[:, : model.voters].astype(np.intp), counts)
    in_doubt = may_vote & ~always
    return listed, Ballots(
        rows[listed], columns[listed], votes, in_doubt.sum(axis=1), near[in_doubt]
    )
