"""Why two classes are separable on the canvas, or why they are not."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Floats
from algorithms.geometry.hulls import shortest_segment
from algorithms.geometry.proofs import CommonPoint, common_point, widest_line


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
    """From the corners of two hulls; a common point's rows are among those corners."""
    return Gap(shortest_segment(a, b)) if apart else common_point(a, b)
