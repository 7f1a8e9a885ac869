"""What holds in all of a dataset's features, where the canvas shows two."""

from itertools import combinations, islice

import numpy as np

from algorithms.geometry.separability import separability
from algorithms.models.linear import LinearClassifier
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.cache import cached
from gui.core.analysis.reduction import Inputs, evaluated
from gui.core.analysis.sample import Sample
from gui.core.document.dataset import Dataset

from ..picture import Area, Label, Lines, Mark
from ..summary import convergence_note, pair_verdict
from ..surface import corners
from ..text import Rich, Sheet, counted, number, percent, plain, shortened
from .card import Card, CardContext, diagram, left_out_note

_MOST_BARS, _MOST_PAIRS = 16, 10


def has_more_features(analysis: Analysis) -> bool:
    return len(analysis.source.dataset.features) > 2


def has_more_weights(analysis: Analysis) -> bool:
    is_learnt = issubclass(kind := analysis.scene.pane.kind, LinearClassifier) and kind.learns
    return is_learnt and has_more_features(analysis)


def weight_bars(context: CardContext) -> Card:
    data = context.analysis.source.dataset
    result = evaluated(Inputs.on_all_features(data), context.analysis.scene.spec)
    if result.weights is None:
        return Card([plain("With basis functions the weights are not the features' own.", "muted")])
    W, classes = np.atleast_2d(result.weights)[:, :-1], result.model.classes
    largest = np.sort(np.argsort(-np.abs(W).max(axis=0), kind="stable")[:_MOST_BARS])
    size, row_height = np.abs(W).max() or 1, max(20, min(6 * len(W), 40))
    frame = context.diagram_frame(
        (-2.9, 1.1, -len(largest), 0), len(largest) * row_height / context.width
    )
    marks: list[Mark] = [Lines(np.array([[0, 0], [0, -len(largest)]]), "muted")]
    for row, feature in enumerate(largest):
        name = plain(shortened(data.features[feature], 19), scale=0.85)
        marks.append(Label(np.array([-2.82, -row - 0.5]), name, (0, 0.5)))
        for index, weight in enumerate(W[:, feature]):
            top, bottom = -row - 0.15 - 0.7 * np.array([index, index + 1]) / len(W)
            colour = int(classes[index if len(W) > 1 else int(weight > 0)])
            marks.append(Area(corners(0, weight / size, bottom, top), colour))
        if len(W) == 1:
            value, side = plain(number(W[0, feature]), "muted", scale=0.85), int(W[0, feature] > 0)
            marks.append(Label(np.array([0, -row - 0.5]), value, (side, 0.5), (4 - 8 * side, 0)))
    accuracy = percent(*result.training_score)
    note = f"Fitted on all {len(data.features):,} features, in their own units: {accuracy} right."
    if len(largest) < W.shape[1]:
        note += f" These are the {len(largest)} largest weights."
    note = " ".join([note, *convergence_note(result)])
    titles = ["weight"] if len(W) == 1 else [f"weight for {data.classes[c]}" for c in classes]
    numbers = [("feature", data.features), *zip(titles, W, strict=True)]
    sheet = [plain(note, "muted"), *left_out_note(result.sample.left_out)]
    return Card(sheet, diagram(frame, marks), numbers=numbers)


def verdict_in_all_features(context: CardContext) -> Card:
    return Card(_verdicts(context.analysis.source.dataset))


@cached(1)
def _verdicts(data: Dataset) -> Sheet:
    complete = Sample.of(data, range(len(data.features)))
    sample = complete.training
    if len(sample.classes) < 2:
        return [plain("Fewer than two classes have rows with no missing value.", "muted")]
    sheet: list[Rich] = [
        plain(f"By linear programming, in {len(data.features):,} dimensions:", "muted")
    ]
    pairs = list(combinations(sample.classes.tolist(), 2))
    for a, b in islice(pairs, _MOST_PAIRS):
        rows = (sample.y == a) | (sample.y == b)
        sheet.append(
            pair_verdict(data.classes, a, b, separability(sample.X[rows], sample.y[rows]).separable)
        )
    if len(pairs) > _MOST_PAIRS:
        sheet.append(plain(f"{counted(len(pairs) - _MOST_PAIRS, 'more pair')} not tried.", "muted"))
    return sheet + left_out_note(complete.left_out)
