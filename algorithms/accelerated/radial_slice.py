"""An SVM with radial basis functions on a plane, where a grid is still one matrix product."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..models.abilities import HasMargins
from ..models.slices import Sliced


class RadialSlice(Sliced):
    """An SVM on a plane, which each support vector's bump meets in a lower bump as wide."""

    def pairwise_scores(self, xs: Floats, ys: Floats) -> Iterator[tuple[int, int, Floats]]:
        assert isinstance(self.last, HasMargins)
        machines, (across, up) = self.last.machines(), self.plane.lengths
        feet, offsets = self.plane.feet(machines[0].X)
        lowering = machines[0].kernel.profile(np.linalg.norm(offsets, axis=1))
        for whole in machines:
            flat = replace(whole, X=feet, alpha=whole.alpha * lowering[whole.rows])
            yield *flat.pair, flat.grid_scores(xs * across, ys * up)
