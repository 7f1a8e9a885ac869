"""What every projection shares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_points
from ..errors import NoModel, Refusal
from ..models.parameters import whole_number


class Projection(ABC):
    """z = (x − mean)·componentsᵀ. `variances` are those of the training points' z."""

    title: ClassVar[str]
    prefix: ClassVar[str]  # of the components' names

    mean: Floats
    components: Floats  # n × features, each row of length 1
    variances: Floats
    stopped = False  # whether a limit on iterations ended the fit before it converged

    def __init__(self, n: int = 2) -> None:
        self.n = whole_number("n", n, low=1)

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        points = as_points(X)
        if len(points) < 2 or self.n > min(points.shape):
            raise NoModel(
                f"{self.title} needs two points, and as many points and features as its {self.n} "
                f"components; there are {len(points):,} and {points.shape[1]:,}."
            )
        self.learn(points, y)
        self.orient(self.anchors())
        return self

    def transform(self, X: ArrayLike) -> Floats:
        points = as_points(X, "X", self._fitted().shape[1])
        return np.asarray((points - self.mean) @ self.components.T)

    def inverse_transform(self, Z: ArrayLike) -> Floats:
        """The point nearest the mean that has these coordinates."""
        back = np.linalg.pinv(self._fitted()).T
        return np.asarray(as_points(Z, "Z", self.n) @ back + self.mean)

    def component_names(self) -> tuple[str, ...]:
        """Return a name for each component."""
        return tuple(f"{self.prefix} {number}" for number in range(1, self.n + 1))

    def anchors(self) -> list[int]:
        """The feature that weighs most in each component; of near equals, the first."""
        sizes = np.abs(self.components)
        return [int(at) for at in (sizes >= sizes.max(axis=1, keepdims=True) - 1e-9).argmax(axis=1)]

    def orient(self, anchors: Sequence[int]) -> None:
        """A component's sign is arbitrary. Keeping one feature's weight positive steadies it."""
        for component, feature in zip(self.components, anchors, strict=False):
            component *= -1 if component[feature] < 0 else 1

    def _fitted(self) -> Floats:
        if not hasattr(self, "components"):
            raise Refusal(f"This {self.title} has not been fitted; call fit first.")
        return self.components

    @abstractmethod
    def learn(self, X: Floats, y: ArrayLike | None) -> None: ...
