"""Seeded datasets whose truth is known: two classes with their densities, or a noisy curve."""

from __future__ import annotations  # naming numpy.random would load it at launch

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Indices
from .models.parameters import Configurable, parameter
from .progress import batches
from .regions.grid import Grid

_SIZES = (10, 15, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000)
_NOISES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.2, 1.4, 1.7, 2.0, 2.5, 3.0)


@dataclass(eq=False)
class Generator(Configurable, ABC):
    """A seeded source of training and test points."""

    title: ClassVar[str]

    size: int = parameter(100, "Points", "Training points.", low=2, high=100_000, stops=_SIZES)
    test_size: int = parameter(
        0, "Test points", "Fresh points that no fit sees.", high=100_000, stops=(0, *_SIZES)
    )
    noise: float = parameter(1.0, "Noise", "How far points stray.", low=0.1, high=10, stops=_NOISES)
    seed: int = parameter(0, "Seed", "The same seed gives the same points.", stops=tuple(range(21)))

    def sample(self, count: int, stream: int) -> tuple[Floats, Indices]:
        """Return `count` points and their classes from one of several independent streams.

        A larger count only adds to the points of a smaller one.
        """
        return self._draw(count, np.random.default_rng([self.seed, stream]).spawn(4))

    @abstractmethod
    def _draw(self, count: int, random: list[np.random.Generator]) -> tuple[Floats, Indices]: ...


@dataclass(eq=False)
class TwoClasses(Generator):
    """A generator of two classes whose densities are known."""

    label_noise: float = parameter(
        0.0,
        "Label noise",
        "The chance that a label is flipped.",
        high=0.45,
        stops=tuple(n / 20 for n in range(10)),
    )
    imbalance: int = parameter(
        1,
        "Imbalance",
        "The points of the first class for each point of the second.",
        low=1,
        high=1000,
        stops=(1, 2, 3, 4, 5, 9, 19, 49, 99),
    )
    irrelevant: int = parameter(
        0,
        "Irrelevant features",
        "Further features of pure noise.",
        high=200,
        stops=(0, 1, 2, 5, 10, 20, 50, 100),
    )

    def _draw(self, count: int, random: list[np.random.Generator]) -> tuple[Floats, Indices]:
        y = (np.arange(count) % (self.imbalance + 1) == 1).astype(np.intp)
        X = self._points(y, random[0], random[1].normal(size=(count, 2)) * self.noise)
        extra = random[2].normal(0, 2, (count, self.irrelevant))
        return np.column_stack([X, extra]), y ^ (random[3].random(count) < self.label_noise)

    @abstractmethod
    def _points(self, y: Indices, random: np.random.Generator, noise: Floats) -> Floats: ...

    @abstractmethod
    def log_densities(self, Q: Floats) -> Floats:
        """Return log p(x | class) as 2 × points, before any label is flipped."""

    def log_joint(self, Q: Floats) -> Floats:
        """Return log p(x | class) + log P(class) as 2 × points; the higher is Bayes' choice."""
        priors = np.array([[self.imbalance], [1]]) / (self.imbalance + 1)
        return np.asarray(self.log_densities(Q) + np.log(priors))

    def bayes_error(self) -> float:
        """Return the least possible error rate: ∫ min(P₁·p₁, P₂·p₂), then the flipped labels."""
        reach = np.abs(self.sample(2000, 0)[0][:, :2]).max(axis=0) * 1.5
        (xs, dx), (ys, dy) = (np.linspace(-r, r, 240, retstep=True) for r in reach)
        logs = self.log_joint(Grid(xs, ys).centres())
        error = float(np.exp(logs.min(axis=0)).sum() * dx * dy)
        return self.label_noise + (1 - 2 * self.label_noise) * error


class Blobs(TwoClasses):
    """Two classes that are each an even mixture of Gaussians of one shape."""

    centres: ClassVar[Floats]  # 2 × components × 2
    shape: ClassVar[Floats]  # turns round noise into the components' own

    def _points(self, y: Indices, random: np.random.Generator, noise: Floats) -> Floats:
        component = (random.random(len(y)) * self.centres.shape[1]).astype(int)
        return np.asarray(self.centres[y, component] + noise @ self.shape)

    def log_densities(self, Q: Floats) -> Floats:
        to_round = np.linalg.inv(self.shape * self.noise)
        Z, centres, logs = Q @ to_round, self.centres @ to_round, np.empty((2, len(Q)))
        for part in batches(len(Q), 2000):
            squares = sum((Z[part, j] - centres[..., j, None]) ** 2 for j in (0, 1))
            least = np.min(squares, axis=1, keepdims=True)
            logs[:, part] = np.log(np.exp((least - squares) / 2).mean(axis=1)) - least[:, 0] / 2
        return np.asarray(logs + np.log(abs(np.linalg.det(to_round)) / (2 * np.pi)))


def _blobs(title: str, centres: ArrayLike, shape: ArrayLike) -> type[Blobs]:
    points = np.array(centres)
    if np.iscomplexobj(points):
        points = np.stack([points.real, points.imag], axis=-1)
    spread = np.array(shape, float) if np.ndim(shape) else np.eye(2) * np.array(shape)
    fields = {"title": title, "centres": points.astype(float), "shape": spread}
    return type("Blobs", (Blobs,), fields)


class Checkerboard(TwoClasses):
    """Four by four squares of side 2, blurred by the noise."""

    title = "Checkerboard"
    _BLUR = 0.12

    def _points(self, y: Indices, random: np.random.Generator, noise: Floats) -> Floats:
        u = random.random((len(y), 3))
        column = np.floor(4 * u[:, 0])
        row = 2 * np.floor(2 * u[:, 1]) + (column + y) % 2
        points = np.column_stack([4 * u[:, 0], row + u[:, 2]]) * 2 - 4
        return np.asarray(points + noise * self._BLUR)

    def log_densities(self, Q: Floats) -> Floats:
        from scipy.special import ndtr  # slow to import, so not at launch

        # From the nearer tail, where small chances keep their digits.
        gaps = np.abs(Q.T[:, None] - np.array([-3, -1, 1, 3])[:, None])
        blur = self._BLUR * self.noise
        across, up = (ndtr((1 - gaps) / blur) - ndtr((-1 - gaps) / blur)) / 2
        parity = np.add.outer(np.arange(4), np.arange(4)) % 2
        masses = [np.einsum("ij,in,jn->n", parity == c, across, up) / 8 for c in (0, 1)]
        return np.asarray(np.log(np.maximum(masses, 1e-300)))


@dataclass(eq=False)
class NoisyCurve(Generator):
    """A generator of points scattered round a known curve."""

    size: int = parameter(15, "Points", "Training points.", low=2, high=100_000, stops=_SIZES)

    @abstractmethod
    def truth(self, x: Floats) -> Floats: ...

    def _draw(self, count: int, random: list[np.random.Generator]) -> tuple[Floats, Indices]:
        x = random[0].uniform(-4, 4, count)
        y = self.truth(x) + 0.6 * self.noise * random[1].normal(size=count)
        return np.column_stack([x, y]), np.zeros(count, np.intp)


class NoisyLine(NoisyCurve):
    title = "A line plus noise"

    def truth(self, x: Floats) -> Floats:
        return 0.6 * x + 0.5


class NoisyWave(NoisyCurve):
    title = "A wave plus noise"

    def truth(self, x: Floats) -> Floats:
        return np.asarray(2.5 * np.sin(0.9 * x))


_ALONG = (np.arange(60) + 0.5) / 60
_TURN = np.exp(2j * np.pi * _ALONG)
_MOON = 2.6 * np.exp(1j * np.pi * _ALONG) - 1.3 - 0.65j
_SPIRAL = (0.5 + 3.7 * np.sqrt(_ALONG)) * np.exp(2.6j * np.pi * np.sqrt(_ALONG))
_MIXTURE = [
    [-2.6 + 1.9j, -0.2 + 0.3j, -2.9 - 1.6j, 2.4 + 2.3j],
    [-0.3 + 2.6j, 2.2 - 0.2j, -0.6 - 2.1j, 2.9 - 2.4j],
]

GENERATORS: dict[str, type[Generator]] = {
    "separable": _blobs("Separable Gaussians", [[-2.2 + 1.6j], [2.2 - 1.6j]], 0.55),
    "overlapping": _blobs("Overlapping Gaussians", [[-1 + 0.6j], [1 - 0.6j]], 1.2),
    "tilted": _blobs("A long, tilted pair", [[-1 + 0j], [1 + 0j]], [[1.5, 1.3], [-0.2, 0.23]]),
    "mixture": _blobs("Mixture of Gaussians", _MIXTURE, 0.85),
    "xor": _blobs("XOR", [[-2 - 2j, 2 + 2j], [-2 + 2j, 2 - 2j]], 0.75),
    "circles": _blobs("Circles", [1.4 * _TURN, 3.4 * _TURN], 0.3),
    "moons": _blobs("Moons", [_MOON, -_MOON], 0.4),
    "spirals": _blobs("Spirals", [_SPIRAL, -_SPIRAL], 0.25),
    "checkerboard": Checkerboard,
    "line": NoisyLine,
    "wave": NoisyWave,
}
