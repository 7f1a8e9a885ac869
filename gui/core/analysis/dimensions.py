"""How errors change with the number of components, and with features that are only noise."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Floats
from algorithms.errors import NoModel
from gui.core.document.dataset import Dataset
from gui.core.document.pane import ModelSpec
from gui.core.document.view import Reduction

from .cache import cached
from .error_curves import ErrorCurve, curve_of, held_out_losses, loss_of, losses_of
from .reduction import Inputs
from .sample import Sample

_COMPONENTS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 64)
NOISE_FEATURES = (0, 1, 2, 5, 10, 20, 50, 100, 200)
MOST_ROWS = 1000  # for the experiment with noise


def component_counts(inputs: Inputs) -> tuple[int, ...]:
    rows = len(Inputs.on_all_features(inputs.data).sample().training.y)
    most = min(len(inputs.data.features), int(0.8 * rows) - 1)  # a fold has fewer rows
    return tuple(count for count in _COMPONENTS if count <= most)


@cached(1)
def errors_by_components(
    data: Dataset, reduction: Reduction, counts: tuple[int, ...], spec: ModelSpec
) -> ErrorCurve:
    """Return the error curve over these numbers of components."""
    # The first k of one fit are the best k, except under ICA, which is fitted for each.
    if reduction.method == "ica":
        inputs_list = [
            Inputs(data, replace(reduction, components=max(k, 2)), tuple(range(k))) for k in counts
        ]
        curves = [curve_of(inputs, spec, losses_of(spec)) for inputs in inputs_list]
        training = np.concatenate([curve.training for curve in curves])
        held_out = np.concatenate([curve.held_out for curve in curves])
        return replace(curves[int(np.nanargmin(held_out))], training=training, held_out=held_out)

    def errors(fitted_on: Sample, scored_on: Sample) -> Floats:
        cut = [[replace(s, X=s.X[:, :k]) for s in (fitted_on, scored_on)] for k in counts]
        return np.array([loss_of(a, b, spec) for a, b in cut])

    most = max(counts[-1], 2)
    return curve_of(
        Inputs(data, replace(reduction, components=most), tuple(range(most))), spec, errors
    )


@dataclass(frozen=True, eq=False)
class NoiseEffects:
    """The errors and the contrast of distances, for each count in NOISE_FEATURES."""

    errors: Floats  # held out, on all features
    reduced: Floats  # held out, on the first two components
    contrast: Floats  # the mean ratio of a point's nearest to its farthest distance


@cached(1)
def curse(data: Dataset, reduction: Reduction, spec: ModelSpec) -> NoiseEffects:
    """Measure the effect of Gaussian noise features, each with the real ones' mean variance."""
    from scipy.spatial.distance import cdist

    random, whole = np.random.default_rng(0), Sample.of(data, range(len(data.features)))
    sample = whole.where(np.sort(random.permutation(len(whole.y))[:MOST_ROWS]))
    if len(sample.training.y) < 10:
        raise NoModel("This needs ten training points with no missing value.")
    noise = random.normal(
        0, np.sqrt(sample.training.X.var(axis=0).mean()), (len(sample.y), NOISE_FEATURES[-1])
    )
    found, filled = np.full((3, len(NOISE_FEATURES)), np.nan), data.filled_in(sample.rows)
    for index, count in enumerate(NOISE_FEATURES):
        X = np.hstack([sample.X, noise[:, :count]])
        names = tuple(map(str, range(X.shape[1])))
        noisy = replace(data, X=X, y=sample.y, test=sample.test, features=names, filled=filled)
        inputs_list = (
            Inputs.on_all_features(noisy),
            Inputs(noisy, replace(reduction, components=2), (0, 1)),
        )
        for row, inputs in enumerate(inputs_list):
            with suppress(NoModel):
                found[row, index] = held_out_losses(inputs, spec, losses_of(spec))[0]
        distances = np.sort(cdist(X[:: len(X) // 100 + 1], X), axis=1)
        found[2, index] = np.mean(distances[:, 1] / np.maximum(distances[:, -1], 1e-300))
    return NoiseEffects(*found)
