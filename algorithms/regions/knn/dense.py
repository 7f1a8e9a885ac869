"""Where classes mingle in a crowd, nearly every pixel is in doubt, and searching is the slow part.

So each pixel of a block is simply measured against all the points in a window round the block, in
16-bit integers. Its answer stands if the deciding neighbour is nearer than the window's edge, and
no near tie was involved.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...arrays import Indices, Mask
from ...progress import batches
from .blocks import Blocks
from .vote_bounds import can_tie
from .windows import SIDE, WIDEST, Windows

Keys = NDArray[np.uint16]  # a distance, squared if Euclidean; low bits may hold a class
Offsets = NDArray[np.float32]  # 2 × points, in pixels from a block's first
Verdict = tuple[NDArray[np.uint8], Mask, Keys]  # winners, whether sure, the deciding distance

_LARGEST = 32  # block
_FAR = 2**15 - 1  # for one axis, so that the sum of two fits in a key
_GAP = 3  # a key has lost less than two steps to rounding, so this much is a real difference
_NOWHERE = np.full((2, 1), 1e4, np.float32)
_FULLEST = 2000  # points in a window; beyond this, a search is quicker than measuring
_BATCH = 40_000  # pixels, whose keys fit in the cache


def suits(blocks: Blocks) -> bool:
    """Duplicates tie too often; many classes or votes cost too many bits or comparisons."""
    model, sites = blocks.model, blocks.model.sites
    is_plain = len(sites) > max(0.8 * len(sites.points), 20 * model.voters, 400)
    resolves = (
        blocks.slack < 1e-7 * blocks.pitch.min() and blocks.pitch.max() < 3 * blocks.pitch.min()
    )
    return bool(is_plain and resolves and model.voters <= 31 and 2 <= len(model.classes) <= 8)


def paint_crowds(
    blocks: Blocks, rows: Indices, columns: Indices, size: int
) -> dict[int, list[tuple[Indices, Indices]]]:
    """Paints the parts of these blocks that lie in a crowd, and returns the rest by size."""
    k, pitch = blocks.model.voters, blocks.pitch
    ball = (np.pi if blocks.model.p == 2 else 2) * pitch.min() / pitch.max()
    # With few votes, measuring is so cheap that it pays in larger blocks and among fewer strangers.
    is_cheap = k < 4
    survey_margin, smallest, mingling = (2, 16, 0.01) if is_cheap else (3, 8, 0.05)
    rest = {}
    if size > _LARGEST:
        (rows, columns), size = blocks.quarters(rows, columns, size), size // 2
    while len(rows):
        windows = Windows(blocks, rows, columns, size)
        density, variance = windows.survey(survey_margin)
        mingled = (variance > mingling) | (is_cheap and size < _LARGEST)
        # The margin, in cells, within which a pixel at the block's edge can expect its neighbours.
        reach = np.sqrt((k + np.sqrt(k) / 2 + 2) / (ball * density + 1e-9))
        is_crowd = mingled & (reach <= WIDEST)
        split = is_crowd & (reach <= np.sqrt(k)) & (size > smallest)
        is_left = ~split
        margins, at = np.ceil(reach).astype(np.intp), np.flatnonzero(is_crowd & ~split)
        if len(at) and len(at := at[windows.sizes(at, margins[at]) <= _FULLEST]):
            crowd = _Crowd(blocks, rows[at], columns[at], size, reach[at] * (size // SIDE) + 0.5)
            is_left[at] = ~crowd.paint(*windows.members(at, margins[at]))
        rest[size] = [(rows[is_left], columns[is_left])]
        (rows, columns), size = blocks.quarters(rows[split], columns[split], size), size // 2
    return rest


class _Crowd:
    """Results are blocks × rows × columns."""

    def __init__(
        self, blocks: Blocks, rows: Indices, columns: Indices, size: int, margins: np.ndarray
    ) -> None:
        self.blocks, self.model, self.size = blocks, blocks.model, size
        self.shape = len(rows), size, size
        self.corners, self.margins = np.stack([columns, rows]), margins.astype(np.float32)
        self.is_duel = len(self.model.classes) == 2 and self.model.voters % 2 == 1
        self.bits = 0 if self.is_duel else (len(self.model.classes) - 1).bit_length()
        self.most = _FAR >> self.bits
        self.scale = np.float32(self.most ** (1 / self.model.p)) / (self.margins + size / 4)
        self.steps = np.arange(size, dtype=np.float32)

    def paint(self, members: Indices, lengths: Indices) -> Mask:
        # Each listed point's block, its place there, and whether it is within the margin.
        owners = np.arange(len(lengths)).repeat(lengths)
        places = self.blocks.places.take(members, axis=1) - self.corners.repeat(lengths, axis=1)
        offsets, half = places.astype(np.float32), np.float32(self.size - 1) / 2
        beyond = np.square((np.abs(offsets - half) - half).clip(0, np.inf))
        near = beyond[0] + beyond[1] <= np.square(self.margins).repeat(lengths)
        decide = self._duel if self.is_duel else self._poll
        winners, sure, decider = decide(offsets, owners, self.model.sites.y[members], near)
        room = self.margins[:, None] + np.minimum(self.steps, self.steps[::-1])
        edge = ((room * self.scale[:, None]) ** self.model.p).clip(max=self.most) - _GAP
        edge = edge.astype(np.uint16) * np.uint16(1 << self.bits)
        sure &= (decider < edge[:, None]) & (decider < edge[:, :, None])

        columns, rows = self.corners
        self.blocks.paint(rows, columns, self.size, winners)
        block, row, column = np.unravel_index(np.flatnonzero(~sure), sure.shape)
        done: Mask = np.bincount(block, minlength=len(rows)) < 0.12 * self.size**2
        asked = done[block]  # a block with many open pixels is left to the other methods
        self.blocks.ask_later((rows[block] + row)[asked], (columns[block] + column)[asked])
        return done

    def _duel(self, offsets: Offsets, owners: Indices, y: Indices, near: Mask) -> Verdict:
        """With two classes and k = 2m − 1, the class whose m-th point is nearer wins."""
        mth, m = np.empty((2, *self.shape), np.uint16), self.model.voters // 2 + 1
        for c in (0, 1):
            for at, nearest in self._nearest(offsets, owners, y, near & (y == c), m):
                mth[c, at] = nearest[-1].transpose(2, 0, 1)
        nearer = np.minimum(*mth)
        return (mth[1] < mth[0]).view(np.uint8), np.maximum(*mth) - nearer >= _GAP, nearer

    def _poll(self, offsets: Offsets, owners: Indices, y: Indices, near: Mask) -> Verdict:
        winners, sure = np.empty(self.shape, np.uint8), np.empty(self.shape, bool)
        decider = np.empty(self.shape, np.uint16)
        for at, nearest in self._nearest(offsets, owners, y, near, self.model.voters + 1):
            verdict = self._vote(nearest)
            winners[at], sure[at], decider[at] = (part.transpose(2, 0, 1) for part in verdict)
        return winners, sure, decider

    def _vote(self, nearest: list[Keys]) -> Verdict:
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
        """Batches of blocks with their pixels' smallest keys, each as rows × columns × blocks."""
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
            yield at, _smallest(across, down, count, last_only=self.is_duel)


def _smallest(across: Keys, down: Keys, count: int, last_only: bool) -> list[Keys]:
    """An insertion sort of every pixel's keys at once, which keeps only the first few."""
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
