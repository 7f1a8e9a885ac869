"""Deeper colours where a class wins more clearly: by probability, by votes or by raw score."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from algorithms.arrays import Floats
from algorithms.models.abilities import (
    HasNeighbours,
    HasProbabilities,
    ScoresGrids,
    ScoresStrips,
    VotesInRectangles,
)
from algorithms.models.base import Classifier
from algorithms.models.linear import LinearClassifier
from algorithms.models.scoring import has_probabilities, has_scores, score_for
from algorithms.progress import batches
from algorithms.regions import vote_shades_on
from algorithms.regions.grid import SHADE_EDGES, Grid, Image, lead_over_threshold, shade_of_lead
from algorithms.regions.linear import bands
from algorithms.regions.polynomials import polynomials_on
from algorithms.regions.rectangles import rectangle_shades
from gui.core.analysis.result import Fitted
from gui.core.document.scene import Scene

from .layer import Layer, model_can
from .regions import REGIONS


def _by_scores(fitted: Fitted, grid: Grid) -> Image:
    if isinstance(fitted.rule, VotesInRectangles):
        return rectangle_shades(fitted.rule, fitted.model_grid(grid))
    shades, classes = np.empty(grid.shape, np.uint8), len(fitted.core.classes)
    if isinstance(fitted.rule, ScoresGrids):  # its margins, at ±1, give its scores a unit
        for part in batches(len(grid.ys), 1_000_000 // (classes * len(grid.xs))):
            strip = fitted.model_grid(Grid(grid.xs, grid.ys[part]))
            leads = _pairwise_leads(fitted.rule, classes, strip)
            leads /= 2
            shades[part] = shade_of_lead(np.tanh(leads, out=leads))
        return shades
    is_raw = not has_probabilities(fitted.core)
    unit = _usual_lead(fitted) if is_raw else 2
    is_plain = classes == 2 and fitted.threshold is None  # then P − (1 − P) is tanh(f / 2)
    if is_plain and isinstance(fitted.model, LinearClassifier):
        return bands(fitted.model.weights, unit * np.arctanh(SHADE_EDGES), fitted.model_grid(grid))
    if strips := _strips(fitted.model, fitted.model_grid(grid)):
        for part, f in strips:
            if is_plain:
                leads = _single(np.multiply(f, 1 / unit, out=f))
                np.tanh(np.abs(leads, out=leads), out=leads)
            elif is_raw or fitted.threshold:
                leads = _leads(fitted, _all_scores(f, is_raw), unit)
            else:  # the winner's odds are 1
                leads = (classes / _odds(f).sum(axis=0) - 1) / (classes - 1)
            shades[part] = shade_of_lead(leads).reshape(-1, len(grid.xs))
        return shades
    for part in batches(len(grid.ys), 16_000 // len(grid.xs)):
        leads = _leads(fitted, fitted.scores(Grid(grid.xs, grid.ys[part]).centres()), unit)
        shades[part] = shade_of_lead(leads).reshape(-1, len(grid.xs))
    return shades


def _strips(model: Classifier, grid: Grid) -> Iterator[tuple[slice, Floats]] | None:
    """Return the leads over the first class, strip by strip, if there is a quick way to them."""
    if isinstance(model, ScoresStrips):
        return model.score_strips(grid.xs, grid.ys)
    return polynomials.strips() if (polynomials := polynomials_on(model, grid)) else None


def _single(f: Floats) -> Floats:
    """Return scores in single precision, which is quicker and ample for a shade."""
    with np.errstate(over="ignore"):
        return f.astype(np.float32)


def _all_scores(others: Floats, is_raw: bool) -> Floats:
    """Return raw scores or probabilities as pixels × classes, given each lead over the first."""
    if is_raw:
        return np.vstack([np.zeros(others[0].size), others.reshape(len(others), -1)]).T
    odds = _odds(others)
    return np.asarray(odds / odds.sum(axis=0)).T


def _odds(others: Floats) -> Floats:
    """Return each class's probability over the winner's, as classes × pixels."""
    others = others.reshape(len(others), -1)
    top = others.max(axis=0, initial=0)
    odds = np.empty((len(others) + 1, len(top)), np.float32)
    with np.errstate(over="ignore"):
        np.negative(top, out=odds[0])
        np.subtract(others, top, out=odds[1:])
    return np.asarray(np.exp(odds.clip(-80, 0, out=odds), out=odds))  # smaller numbers are slow


def _leads(fitted: Fitted, scores: Floats, unit: float) -> Floats:
    """Return how clearly the winner wins: 0 at a tie or threshold, and 1 for a sure probability."""
    core, count = fitted.core, scores.shape[1]
    if (threshold := fitted.threshold) is None:
        if has_probabilities(core):
            return np.asarray((reduce(np.maximum, scores.T) - 1 / count) / (1 - 1 / count))
        return np.tanh(_over_runner_up(scores) / unit)
    column = int(core.classes.searchsorted(threshold.positive))
    score = score_for(core, scores, column)
    if has_probabilities(core):
        return lead_over_threshold(score, threshold.value)
    return np.asarray(np.tanh(np.abs(score - threshold.value) / unit))


def _over_runner_up(scores: Floats) -> Floats:
    best, second = scores[:, 0], np.full(len(scores), -np.inf)
    for column in scores.T[1:]:  # several times faster than sorting each short row
        best, second = np.maximum(best, column), np.maximum(second, np.minimum(best, column))
    return np.asarray(best - second)


def _usual_lead(fitted: Fitted) -> float:
    """Return the unit for raw scores, whose scale is arbitrary: twice the training points' lead."""
    return 2 * float(_over_runner_up(fitted.sample_scores[~fitted.sample.test]).mean()) or 1


def _pairwise_leads(model: ScoresGrids, classes: int, grid: Grid) -> Floats:
    """Return the winner's narrowest lead over another class; 0 where no class beats all."""
    pairs = model.pairwise_scores(grid.xs, grid.ys)
    if classes == 2:
        f = _single(next(pairs)[2])
        return np.abs(f, out=f)
    narrowest = np.full((classes, *grid.shape), np.inf, np.float32)
    for first, second, scores in pairs:
        f = _single(scores)
        np.minimum(narrowest[second], f, out=narrowest[second])
        np.minimum(narrowest[first], np.negative(f, out=f), out=narrowest[first])
    return np.asarray(narrowest.max(axis=0, initial=0))


def _by_votes(fitted: Fitted, grid: Grid) -> Image:
    shades = vote_shades_on(fitted.rule, fitted.model_grid(grid))
    return _by_scores(fitted, grid) if shades is None else shades


def _promises_probabilities(scene: Scene) -> bool:
    """Return whether the scores are sure to be probabilities, whatever the settings."""
    pane = scene.pane
    return getattr(pane.kind, "has_probabilities", pane.can(HasProbabilities)) is True


def _has_other_scores(scene: Scene) -> bool:
    has_own_layer = _promises_probabilities(scene) or scene.pane.can(HasNeighbours)
    return has_scores(scene.pane.kind) and not has_own_layer


PROBABILITY = Layer(
    "probability",
    "Probability",
    "Shift+P",
    "Deeper where the class is likelier",
    applies=_promises_probabilities,
    needs=REGIONS,
    shade=_by_scores,
)
SCORE_SHADING = Layer(
    "scores",
    "Score shading",
    help="Deeper where the class's score leads by more",
    on=False,
    applies=_has_other_scores,
    needs=REGIONS,
    shade=_by_scores,
)
VOTE_SHADING = Layer(
    "shades",
    "Vote shading",
    "T",
    "Deeper where the vote is clearer",
    on=False,
    applies=model_can(HasNeighbours),
    needs=REGIONS,
    shade=_by_votes,
)
