"""kNN's regions where classes mix densely, so that nearly every pixel is in doubt.

Searching is the slow part there. So each pixel of a block is measured against all the points in a
window round the block, in 16-bit integers. Its answer stands if the deciding neighbour is nearer
than the window's edge, and no near tie was involved.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...arrays import Indices, Mask
from ...progress import batches
from .blocks import Blocks
from .outcomes import can_tie
from .windows import SIDE, WIDEST, Windows

Keys = NDArray[np.uint16]  # a distance, squared if Euclidean; low bits may hold a class
Offsets = NDArray[np.float32]  # 2 × points, in pixels from a block's first
Outcome = tuple[NDArray[np.uint8], Mask, Keys]  # winners, whether sure, the deciding distance

_LARGEST = 32  # block
_FAR = 2**15 - 1  # for one axis, so that the sum of two fits in a key
_GAP = 3  # a key has lost less than two steps to rounding, so this much is a real difference
_NOWHERE = np.full((2, 1), 1e4, np.float32)
_FULLEST = 2000  # points in a window; beyond this, a search is quicker than measuring
_BATCH = 40_000  # pixels, whose keys fit in the cache


def is_suitable(blocks: Blocks) -> bool:
    """Return whether the method suits the model and the grid.

    Duplicates tie too often, and many classes or votes cost too many bits or comparisons.
    """
    model, distinct = blocks.model, blocks.model.distinct
    fewest = max(0.8 * len(distinct.points), 20 * model.k_used, 400)
    is_plain = blocks.is_flat and len(distinct) > fewest and not blocks.outcomes.shades
    if model.quota and not _is_two_way(blocks):
        return False
    finest = blocks.pitch.min()
    resolves = blocks.slack < 1e-7 * finest and blocks.pitch.max() < 3 * finest
    return bool(is_plain and resolves and model.k_used <= 31 and 2 <= len(model.classes) <= 8)


def _is_two_way(blocks: Blocks) -> bool:
    """Return whether there are two classes, of which just one has enough votes to win."""
    outcomes, k = blocks.outcomes, blocks.model.k_used
    return list(outcomes.unanimous) == [0, 1] and int(outcomes.majorities.sum()) == k + 1


def paint_dense_blocks(
    blocks: Blocks, rows: Indices, columns: Indices, size: int
) -> dict[int, list[tuple[Indices, Indices]]]:
    """Paint the parts of the blocks where classes mix densely, and return the rest by size."""
    k, pitch = blocks.model.k_used, blocks.pitch
    ball = (np.pi if blocks.model.p == 2 else 2) * pitch.min() / pitch.max()
    # With few votes, measuring is so cheap that it pays in larger and less mixed blocks.
    is_cheap = k < 4
    window_margin, smallest, least_variance = (2, 16, 0.01) if is_cheap else (3, 8, 0.05)
    rest = {}
    if size > _LARGEST:
        (rows, columns), size = blocks.quarters(rows, columns, size), size // 2
    while len(rows):
        windows = Windows(blocks, rows, columns, size)
        density, variance = windows.statistics(window_margin)
        mixed = (variance > least_variance) | (is_cheap and size < _LARGEST)
        # The margin, in cells, within which a pixel at the block's edge can expect its neighbours.
        radius = np.sqrt((k + np.sqrt(k) / 2 + 2) / (ball * density + 1e-9))
        is_dense = mixed & (radius <= WIDEST)
        split = is_dense & (radius <= np.sqrt(k)) & (size > smallest)
        is_left = ~split
        margins, at = np.ceil(radius).astype(np.intp), np.flatnonzero(is_dense & ~split)
        if len(at):
            at = at[windows.sizes(at, margins[at]) <= _FULLEST]
        if len(at):
            dense = _DenseBlocks(
                blocks, rows[at], columns[at], size, radius[at] * (size // SIDE) + 0.5
            )
            is_left[at] = ~dense.paint(*windows.members(at, margins[at]))
        rest[size] = [(rows[is_left], columns[is_left])]
        (rows, columns), size = blocks.quarters(rows[split], columns[split], size), size // 2
    return rest


class _DenseBlocks:
    """Blocks of one size, measured together. Results are blocks × rows × columns."""

    def __init__(
        self, blocks: Blocks, rows: Indices, columns: Indices, size: int, margins: np.ndarray
    ) -> None:
        self.blocks, self.model, self.size = blocks, blocks.model, size
        self.shape = len(rows), size, size
        self.corners, self.margins = np.stack([columns, rows]), margins.astype(np.float32)
        self.is_two_way = _is_two_way(blocks)
        self.bits = 0 if self.is_two_way else (len(self.model.classes) - 1).bit_length()
        self.most = _FAR >> self.bits
        self.scale = np.float32(self.most ** (1 / self.model.p)) / (self.margins + size / 4)
        self.steps = np.arange(size, dtype=np.float32)

    def paint(self, members: Indices, lengths: Indices) -> Mask:
        """Paint the blocks from their windows' points, and mark the blocks that are done."""
        # Each listed point's block, its place there, and whether it is within the margin.
        owners = np.arange(len(lengths)).repeat(lengths)
        places = self.blocks.places.take(members, axis=1) - self.corners.repeat(lengths, axis=1)
        offsets, half = places.astype(np.float32), np.float32(self.size - 1) / 2
        beyond = np.square((np.abs(offsets - half) - half).clip(0, np.inf))
        near = beyond[0] + beyond[1] <= np.square(self.margins).repeat(lengths)
        decide = self._two_way_vote if self.is_two_way else self._general_vote
        winners, sure, deciding = decide(offsets, owners, self.model.distinct.y[members], near)
        room = self.margins[:, None] + np.minimum(self.steps, self.steps[::-1])
        edge = ((room * self.scale[:, None]) ** self.model.p).clip(max=self.most) - _GAP
        edge = edge.astype(np.uint16) * np.uint16(1 << self.bits)
        sure &= (deciding < edge[:, None]) & (deciding < edge[:, :, None])

        columns, rows = self.corners
        self.blocks.paint(rows, columns, self.size, winners)
        block, row, column = np.unravel_index(np.flatnonzero(~sure), sure.shape)
        done: Mask = np.bincount(block, minlength=len(rows)) < 0.12 * self.size**2
        asked = done[block]  # a block with many open pixels is left to the other methods
        self.blocks.ask_later((rows[block] + row)[asked], (columns[block] + column)[asked])
        return done

    def _two_way_vote(self, offsets: Offsets, owners: Indices, y: Indices, near: Mask) -> Outcome:
        """Decide between two classes: the one that gathers its majority sooner wins."""
        mth = np.empty((2, *self.shape), np.uint16)
        for c, m in enumerate(self.blocks.outcomes.majorities.tolist()):
            for at, nearest in self._nearest(offsets, owners, y, near & (y == c), m):
                mth[c, at] = nearest[-1].transpose(2, 0, 1)
        nearer = np.minimum(*mth)
        return (mth[1] < mth[0]).view(np.uint8), np.maximum(*mth) - nearer >= _GAP, nearer

    def _general_vote(self, offsets: Offsets, owners: Indices, y: Indices, near: Mask) -> Outcome:
        winners, sure = np.empty(self.shape, np.uint8), np.empty(self.shape, bool)
        deciding = np.empty(self.shape, np.uint16)
        for at, nearest in self._nearest(offsets, owners, y, near, self.model.k_used + 1):
            outcome = self._vote(nearest)
            winners[at], sure[at], deciding[at] = (part.transpose(2, 0, 1) for part in outcome)
        return winners, sure, deciding

    def _vote(self, nearest: list[Keys]) -> Outcome:
        *voters, runner_up = nearest
        gap, low_bits = np.uint16(_GAP << self.bits), np.uint16(2**self.bits - 1)
        sure: Mask = runner_up - voters[-1] > gap
        numbers = np.arange(len(self.model.classes), dtype=np.uint16)[:, None, None, None]
        votes = np.zeros((len(numbers), *sure.shape), np.uint8)
        member = np.full(votes.shape, 0xFFFF, np.uint16)  # each class's nearest
        for keys in voters:
            is_class = keys & low_bits == numbers
            votes += is_class.view(np.uint8)
            if can_tie(self.model):
                np.minimum(member, keys | is_class - np.uint16(1), out=member)
        leads = votes == votes.max(axis=0)
        if can_tie(self.model):
            member |= leads - np.uint16(1)
            leads = member - member.min(axis=0) <= gap
            sure &= leads.view(np.uint8).sum(axis=0, dtype=np.uint8) == 1
        return (leads * numbers.astype(np.uint8)).max(axis=0), sure, voters[-1]

    def _nearest(
        self, offsets: Offsets, owners: Indices, y: Indices, chosen: Mask, count: int
    ) -> Iterator[tuple[Indices, list[Keys]]]:
        """Yield batches of blocks with their pixels' smallest keys, as rows × columns × blocks."""
        listed = np.flatnonzero(chosen)
        lengths = np.bincount(owners[listed], minlength=self.shape[0])
        offsets = np.append(offsets.take(listed, axis=1), _NOWHERE, axis=1)
        y = np.append(y[listed], 0).astype(np.uint16) if self.bits else y
        starts, order = lengths.cumsum() - lengths, np.argsort(-lengths)
        pitch = (self.blocks.pitch / self.blocks.pitch.min()).astype(np.float32)[:, None, None]
        for part in batches(len(order), _BATCH // self.size**2):
            at = order[part]
            slot = np.arange(max(lengths[at[0]], count))[:, None]
            points = np.where(slot < lengths[at], starts[at] + slot, -1)
            scale = pitch * self.scale[at]
            places, pixels = offsets.take(points, axis=1) * scale, self.steps[:, None] * scale
            along = places[:, :, None] - pixels[:, None]  # axes × points × pixels × blocks
            (np.square if self.model.p == 2 else np.abs)(along, out=along)
            across, down = along.clip(0, self.most, out=along).astype(np.uint16)
            if self.bits:
                across *= 1 << self.bits
                down *= 1 << self.bits
                across += y[points][:, None]
            yield at, _smallest(across, down, count, last_only=self.is_two_way)


def _smallest(across: Keys, down: Keys, count: int, last_only: bool) -> list[Keys]:
    """Return every pixel's `count` smallest keys, by an insertion sort of all pixels at once."""
    key, pushed = np.empty((2, down.shape[1], *across.shape[1:]), np.uint16)
    row_of_pixel = np.arange(len(key)).repeat(len(key)).reshape(key.shape[:2])
    kept = [across[0] + down[0].take(row_of_pixel, axis=0)]
    for j in range(1, len(across)):
        down[j].take(row_of_pixel, axis=0, out=key, mode="clip")  # quicker than broadcasting it
        key += across[j]
        filled = len(kept)
        if filled < count:
            kept.append(np.maximum(kept[-1], key))
        # A place too far down for the remaining keys to push it to the last is of no more use.
        first = max(count - (len(across) - j), 0) if last_only else 0
        for place in reversed(range(first, filled)):
            rival = np.maximum(kept[place - 1], key, out=pushed) if place else key
            np.minimum(kept[place], rival, out=kept[place])
    return kept
