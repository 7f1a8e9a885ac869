"""Settles blocks from short lists of the positions that may vote in them, with no further search.

Within a block, one position is either surely nearer than another or not. That bounds each
position's rank, so its votes, so each class's. A block whose winner is still open hands the
positions in doubt to its parts; a single pixel that is still open is a tie, and goes to the model.

Arrays have the blocks on their last axis, where NumPy's loops are fast.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...arrays import Indices, Mask
from ...progress import batches, checkpoint
from .blocks import Blocks
from .outcomes import Tallies, can_tie, may_lead, within_total

_PART_SIZE = {64: 16, 32: 16, 16: 4, 8: 4, 4: 1, 2: 1}
_ROUNDING = 2e-6  # of single precision, on distances scaled to at most 1
_BATCH = 100_000  # distances, which fit in the cache


@dataclass(frozen=True)
class Candidates:
    """Blocks of one size, with the positions that may or may not vote in each."""

    rows: Indices
    columns: Indices
    votes: Indices  # classes × blocks: the votes that are cast everywhere in the block
    lengths: Indices  # how many positions are in doubt in each block
    positions: Indices  # those positions, block after block


def settle_by_vote_bounds(blocks: Blocks, candidates: dict[int, list[Candidates]]) -> None:
    """Paint the blocks, which are listed by size, splitting those that stay open."""
    for size, part_size in _PART_SIZE.items():
        for batch in _batches(candidates.pop(size, []), (size // part_size) ** 2):
            checkpoint()
            candidates.setdefault(part_size, []).append(_settle(blocks, *batch, size))
    for pixels in candidates.get(1, []):
        blocks.ask_later(pixels.rows, pixels.columns)


def _batches(
    pending: list[Candidates], parts: int
) -> Iterator[tuple[Indices, Indices, Indices, Indices, Mask]]:
    """Yield blocks with lists of similar length, padded to a table of positions × blocks."""
    if not pending:
        return
    rows, columns, votes, lengths, positions = (
        np.concatenate(arrays, axis=-1)
        for arrays in zip(*(vars(candidates).values() for candidates in pending), strict=True)
    )
    starts, order = lengths.cumsum() - lengths, np.argsort(-lengths.astype(np.int16), kind="stable")
    while len(order):
        longest = lengths[order[0]]
        at, order = np.split(order, [max(_BATCH // (parts * (longest + len(votes))), 1)])
        place = np.arange(longest)[:, None]
        table = positions.take(starts[at] + place, mode="clip")
        yield rows[at], columns[at], votes[:, at], table, place < lengths[at]


def _settle(
    blocks: Blocks,
    rows: Indices,
    columns: Indices,
    votes: Indices,
    positions: Indices,
    real: Mask,
    size: int,
) -> Candidates:
    """Paint every part of the blocks, and return the parts whose class is not yet proven."""
    model, part_size = blocks.model, _PART_SIZE[size]
    side = size // part_size
    sizes = model.distinct.sizes.take(positions) * real
    total = sizes.sum(axis=0)
    small = np.min_scalar_type(max(int(total.max()) + 1, model.k_used))
    counts = _gathered(model.distinct.counts, positions) * real
    sizes = sizes.astype(small)[:, None]

    # The points surely, and possibly, nearer than each position: positions × parts × blocks.
    distances, doubt = _distances(blocks, rows, columns, positions, real, size)
    surely, possibly = np.zeros(distances.shape, small), np.empty(distances.shape, small)
    for js in batches(len(positions), 2 * _BATCH // distances.size):
        farther = ((distances[js, None] + doubt[js]) < distances).view(np.uint8)
        surely += (farther if sizes.max() == 1 else farther * sizes[js, None]).sum(0, dtype=small)
        (farther * sizes).sum(axis=1, dtype=small, out=possibly[js])
    possibly = total.astype(small) - sizes - possibly

    left = (model.k_used - votes.sum(axis=0)).astype(small)
    most = np.minimum(sizes, left - np.minimum(surely, left))
    least = np.minimum(sizes, left - np.minimum(possibly, left))
    low, high = _vote_bounds(least, most, counts, sizes, votes, model.k_used)
    in_doubt, leads = least < sizes, may_lead(low, high)
    if can_tie(model):
        steady = may_lead(high, low)  # surely has the most votes, perhaps jointly
        leads, decisive = _nearest_members(leads, surely, possibly, counts > 0, steady)
        in_doubt |= decisive
    values, is_open = blocks.outcomes.between(low, high, leads)
    blocks.paint(rows, columns, size, values.T.reshape(-1, side, side))

    part, block = np.divmod(np.flatnonzero(is_open), len(rows))
    rows, columns = rows[block] + part // side * part_size, columns[block] + part % side * part_size
    inside = blocks.contain(rows, columns)
    part, block = part[inside], block[inside]
    cell = part * positions.shape[1] + block
    may_vote = (most > 0).reshape(len(positions), -1).take(cell, axis=1)
    in_doubt = in_doubt.reshape(len(positions), -1).take(cell, axis=1)
    cast = (counts.take(block, axis=2) * (may_vote & ~in_doubt)).sum(axis=1)
    listed = (may_vote & in_doubt).T
    return Candidates(
        rows[inside],
        columns[inside],
        votes[:, block] + cast,
        listed.sum(axis=1),
        positions.T.take(block, axis=0)[listed],
    )


def _gathered(table: NDArray[Any], positions: Indices) -> NDArray[Any]:
    """Return rows of a table as columns × positions × blocks, without copying whole columns."""
    return np.ascontiguousarray(table.take(positions, axis=0).transpose(2, 0, 1))


def _distances(
    blocks: Blocks, rows: Indices, columns: Indices, positions: Indices, real: Mask, size: int
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return the distances from each part's centre to each position, and their uncertainty.

    Euclidean distances are squared. The uncertainty of a pair of positions is the most by which the
    difference of their distances can change within a part.
    """
    part_size, euclidean = _PART_SIZE[size], blocks.model.p == 2
    centres = blocks.centres(rows, columns, size).T[:, None]
    offsets = _gathered(blocks.model.distinct.positions, positions) - centres
    scale = 1 / ((np.abs(offsets).sum(axis=0) * real).max(axis=0) + blocks.margin(size) + 1e-300)
    places = np.where(real, offsets * scale, 4).astype(np.float32)  # padding is out of reach
    places, heights = places[:2], np.abs(places[2:]) ** blocks.model.p
    pitch = (blocks.pitch[:, None] * scale).astype(np.float32)

    steps = (np.arange(0, size, part_size, dtype=np.float32) - (size - part_size) / 2)[:, None]
    along = places[:, :, None] - (steps * pitch[:, None])[:, None]
    along = along * along if euclidean else np.abs(along)
    along[1] += heights.sum(axis=0)[:, None]
    distances = (along[1, :, :, None] + along[0, :, None]).reshape(len(positions), -1, len(rows))

    doubt = (_ROUNDING + 2 * blocks.slack * scale).astype(np.float32)
    if part_size == 1:
        return distances, np.broadcast_to(doubt, (len(positions), 1, 1, len(rows)))
    apart = np.abs(places[:, :, None] - places[:, None])
    width = ((part_size - 1) * pitch)[:, None, None]
    change = apart * width if euclidean else np.minimum(2 * apart, width)
    return distances, (change[0] + change[1] + doubt)[:, :, None]


def _vote_bounds(
    least: Tallies, most: Tallies, counts: Indices, sizes: Tallies, votes: Indices, k: int
) -> tuple[Tallies, Tallies]:
    """Return the fewest and the most votes that each class can have."""
    pure = np.count_nonzero(counts) == np.count_nonzero(sizes)
    share = (counts > 0).astype(sizes.dtype) if pure else counts / np.maximum(sizes[:, 0], 1)
    kind = np.int32 if pure else np.float64
    low, high = (
        (share[:, :, None] * bound).sum(axis=1, dtype=share.dtype) + votes[:, None].astype(kind)
        for bound in (least, most)
    )
    return within_total(low, high, k)


def _nearest_members(
    leads: Mask, surely: Tallies, possibly: Tallies, members: Mask, steady: Mask
) -> tuple[Mask, Mask]:
    """Apply the tie rule where it is certain, and mark the positions that it depends on."""
    absent = (~members * np.iinfo(surely.dtype).max).astype(surely.dtype)[:, :, None]
    earliest, latest = surely | absent, (possibly | absent).min(axis=1)
    decisive = ((earliest <= latest[:, None]) & members[:, :, None]).any(axis=0)

    # A class's place in the queue: the rank of its nearest member, then its own number.
    classes, numbers = np.int32(len(leads)), np.arange(len(leads), dtype=np.int32)[:, None, None]
    last = np.where(steady, latest * classes + numbers, np.iinfo(np.int32).max).min(axis=0)
    return leads & (earliest.min(axis=1) * classes + numbers <= last), decisive
