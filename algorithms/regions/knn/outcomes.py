"""What a pixel shows, given the fewest and the most votes that each class can have there.

That is the winner's number. With `shades`, it is the winner's number times SHADES, plus the shade.
Votes have the classes on their first axis.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...arrays import Indices, Mask
from ...models.neighbours import NeighbourClassifier
from ..grid import SHADES, Image, image_type, lead_over_threshold, shade_of, shade_of_lead

Tallies = NDArray[Any]  # whole numbers of any type, or floats where points share votes

_EQUAL_VOTES = 1e-9


class Outcomes:
    """The values of one model's pixels."""

    def __init__(self, model: NeighbourClassifier, shades: bool = False) -> None:
        self.model, self.shades = model, shades
        self.type = np.min_scalar_type(len(model.classes) * (SHADES if shades else 1) - 1)

    def of(self, winners: NDArray[Any], votes: Tallies) -> Image:
        """Return the values for these winners, who have these votes."""
        return self.joined(winners, self._shades(votes) if self.shades else None)

    def joined(self, winners: Image, shades: Image | None) -> Image:
        """Return the values for these winners and shades."""
        values = winners.astype(self.type, copy=False)
        return values if shades is None else values * SHADES + shades

    def parted(self, values: Image) -> tuple[Image, Image | None]:
        """Return the winners and the shades that the values hold."""
        if not self.shades:
            return values, None
        winners = (values // SHADES).astype(image_type(self.model), copy=False)
        return winners, np.asarray(values & (SHADES - 1), np.uint8)

    def between(self, low: Tallies, high: Tallies, leads: Mask) -> tuple[Image, Mask]:
        """Return the values, and mark those in doubt. `leads` marks who may win a plain vote."""
        if self.model.quota:
            leads = self._past_quota(low, high, leads)
        numbers = np.arange(len(leads), dtype=self.type).reshape(-1, *[1] * (leads.ndim - 1))
        values = self.of((leads * numbers).max(axis=0), low)
        is_open = leads.sum(axis=0, dtype=np.min_scalar_type(len(leads))) != 1
        if self.shades and high is not low:
            is_open |= values & (SHADES - 1) != self._shades(high)
        return values, is_open

    @cached_property
    def unanimous(self) -> Image:
        """The value where a class has all the votes, for each class."""
        leads = np.eye(len(self.model.classes), dtype=bool)
        votes = leads * self.model.k_used
        return self.between(votes, votes, leads)[0]

    @cached_property
    def majorities(self) -> Indices:
        """For each class, a number of votes that is as good as all of them."""
        k, count, quota = self.model.k_used, len(self.model.classes), self.model.quota
        votes = np.full(count, k if self.shades else k // 2 + 1)
        if quota and not self.shades:
            needed = np.count_nonzero(np.arange(k + 1) / k < quota.share)
            votes = np.maximum(k + 1 - needed, votes * (count > 2))
            votes[quota.column] = needed
        return votes.clip(1, k)

    def _past_quota(self, low: Tallies, high: Tallies, leads: Mask) -> Mask:
        """Mark the classes that may win under a moved threshold, as `Thresholded` decides."""
        assert self.model.quota
        (column, share), k, equal = self.model.quota, self.model.k_used, _rounding(low)
        winners, others = leads.copy(), np.delete(np.arange(len(leads)), column)
        for c in others:  # if the leader falls short, the first of the runners-up wins
            is_next = leads[column].copy()
            for rival in others[others != c]:
                is_next &= (np.greater if rival < c else np.greater_equal)(
                    high[c] + equal, low[rival]
                )
            winners[c] |= is_next
        winners &= (low[column] - equal) / k < share
        winners[column] = (high[column] + equal) / k >= share
        return winners

    def _shades(self, votes: Tallies) -> NDArray[np.uint8]:
        k, quota = self.model.k_used, self.model.quota
        if quota:
            return shade_of_lead(lead_over_threshold(votes[quota.column] / k, quota.share))
        return shade_of(votes.max(axis=0) / k, len(votes))


def may_lead(low: Tallies, high: Tallies) -> Mask:
    """Mark the classes that may have the most votes; with the bounds swapped, those that must."""
    return np.asarray(high >= low.max(axis=0) - _rounding(low))


def within_total(low: Tallies, high: Tallies, k: int) -> tuple[Tallies, Tallies]:
    """Narrow the bounds: there are k votes in all, so what the others cannot take, a class must."""
    return (
        np.maximum(low, k - high.sum(axis=0, dtype=high.dtype) + high),
        np.minimum(high, k - low.sum(axis=0, dtype=low.dtype) + low),
    )


def can_tie(model: NeighbourClassifier) -> bool:
    """Return whether votes can tie over an area, and not only where distances are equal."""
    k = model.k_used
    return model.distinct.mixed or (k > 1 and (k % 2 == 0 or len(model.classes) > 2))


def _rounding(votes: Tallies) -> float:
    return _EQUAL_VOTES if votes.dtype == float else 0
