"""The classes' convex hulls, and what they say about separability."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from algorithms.arrays import Floats
from algorithms.geometry.hulls import are_apart, convex_hull, overlap, shortest_segment
from algorithms.geometry.proofs import CommonPoint, common_point, widest_line
from algorithms.geometry.separability import jointly_separable
from algorithms.progress import checkpoint

from .sample import Sample


@dataclass(frozen=True, eq=False)
class Gap:
    """The shortest segment between two hulls."""

    ends: Floats

    @property
    def width(self) -> float:
        return float(np.hypot(*(self.ends[1] - self.ends[0])))

    @property
    def line(self) -> Floats:
        return widest_line(*self.ends)


Evidence = Gap | CommonPoint


def evidence(a: Floats, b: Floats, apart: bool) -> Evidence:
    """Return the gap between two hulls, or a common point whose rows are among their corners."""
    return Gap(shortest_segment(a, b)) if apart else common_point(a, b)


@dataclass(frozen=True, eq=False)
class Hulls:
    """The hulls of the training points, by class number."""

    corners: dict[int, Floats]
    apart: dict[tuple[int, int], bool]
    overlaps: dict[tuple[int, int], Floats]  # of the pairs that are not apart

    @classmethod
    def of(cls, sample: Sample, earlier: "Hulls | None" = None) -> "Hulls":
        """Return the sample's hulls. Pairs that are as they were keep the earlier verdict."""
        corners = {int(c): convex_hull(sample.X.compress(sample.y == c, 0)) for c in sample.classes}
        known = earlier or cls({}, {}, {})
        same = {c for c in corners if np.array_equal(corners[c], known.corners.get(c, ()))}
        if same == corners.keys() == known.corners.keys():
            return known
        apart, overlaps = {}, {}
        for pair in combinations(corners, 2):
            checkpoint()
            a, b, is_known = corners[pair[0]], corners[pair[1]], same.issuperset(pair)
            apart[pair] = known.apart[pair] if is_known else are_apart(a, b)
            if not apart[pair]:
                overlaps[pair] = known.overlaps[pair] if is_known else overlap(a, b)
        return cls(corners, apart, overlaps)

    @cached_property
    def evidence(self) -> dict[tuple[int, int], Evidence]:
        """The evidence for the first three pairs; more would make an unreadable picture."""
        pairs = list(self.apart.items())[:3]
        return {(a, b): evidence(self.corners[a], self.corners[b], yes) for (a, b), yes in pairs}

    @cached_property
    def solvable(self) -> bool:
        """Whether some linear classifier gets every point right."""
        if len(self.corners) == 2 or not all(self.apart.values()):
            return all(self.apart.values())
        hulls = list(self.corners.values())
        y = np.arange(len(hulls)).repeat([len(hull) for hull in hulls])
        return jointly_separable(np.concatenate(hulls), y)
