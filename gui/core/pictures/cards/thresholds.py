"""ROC and precision–recall curves and the cost of mistakes, each with a threshold to drag."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import numpy as np
from msgspec import Meta

from algorithms.arrays import Floats
from algorithms.errors import NoModel
from algorithms.models.scoring import has_probabilities, has_scores
from gui.core.analysis.quality import Quality, positive_class
from gui.core.analysis.result import Fitted
from gui.core.document import edits
from gui.core.document.card_state import CardState
from gui.core.document.threshold_edits import set_threshold
from gui.core.document.view import Frame

from ..picture import Area, Label, Lines, Mark, Markers, Symbol
from ..text import Rich, Sheet, class_name, exact_number, number, plain
from .card import Card, CardAction, CardContext, CardType, classifies, padded, plot

_UNIT_SQUARE = (-0.04, 1.04, -0.04, 1.04)
_MOST_CORNERS = 1500  # of a drawn curve; more would lie within a pixel of these
_MOST_DOTS = 40
_RATIOS = (2, 3, 5, 10, 20, 50, 100)
_COSTS = (*((it, 1) for it in _RATIOS[::-1]), (1, 1), *((1, it) for it in _RATIOS))
_HINT = "Drag to move the threshold."

Cost = Annotated[int, Meta(ge=1, le=10**6)]


@dataclass(frozen=True)
class Costs(CardState, key="costs"):
    is_undone = True

    false_positive: Cost = 1
    false_negative: Cost = 1


class _ThresholdCurve:
    """The positive class's curve, and the point on it at which the model stands."""

    def __init__(self, context: CardContext) -> None:
        analysis = context.analysis
        assert isinstance(analysis.result, Fitted)
        if not has_scores(type(analysis.result.core)):
            raise NoModel(f"{analysis.model.title} gives classes, but no scores to draw this from.")
        self.context, self.fitted = context, analysis.result
        # On the worker's thread, so an external model may be asked.
        predicted = self.fitted.predicted if analysis.predicted is None else analysis.predicted
        self.quality = Quality.of(self.fitted, predicted)
        self.positive = positive_class(
            self.fitted.core.classes.tolist(), analysis.scene.pane.positive
        )
        self.rows = "test" if self.quality.is_test else "training"
        if (roc := self.quality.roc(self.positive)) is None:
            raise NoModel(f"This needs {self.rows} points of the positive class and of another.")
        self.roc, self.now = roc, self.quality.outcomes(self.positive)
        self.is_probability = has_probabilities(self.fitted.core)

    def move_to(self, value: float, title: str = "Move the threshold") -> CardAction:
        return CardAction(
            title, partial(set_threshold, positive=self.positive, threshold=value), True
        )

    def card(
        self, sheet: Sheet, frame: Frame, marks: list[Mark], corners: Floats, *axes: str
    ) -> Card:
        """Return a card whose plot has a corner for each threshold, to drag along."""

        def pick(place: Floats) -> CardAction:
            at = int(np.hypot(*((corners - place) / frame.unit).T).argmin())
            return self.move_to(self.roc.threshold(at, self.is_probability))

        thresholds = np.append(np.inf, self.roc.scores)
        numbers = [("threshold", thresholds), *zip(axes, corners.T, strict=True)]
        return Card(sheet, plot(frame, marks, *axes), hint=_HINT, pick=pick, numbers=numbers)

    def subject(self) -> Rich:
        name = class_name(self.context.names, self.positive, most=18)
        rest = " against the rest" if len(self.fitted.core.classes) > 2 else ""
        return name + plain(f"{rest}, on the {self.rows} points", "muted")

    def rule(self) -> Rich:
        if (moved := self.fitted.threshold) is None:
            return plain("● default threshold", "accent")
        score = "probability" if self.is_probability else "score"
        return plain(f"● {score} ≥ {exact_number(moved.value)}", "accent")


def _thinned(corners: Floats) -> Floats:
    """Return corners that are evenly spaced along the curve, if there are too many to draw."""
    if len(corners) <= _MOST_CORNERS:
        return corners
    steps = np.abs(np.diff(corners, axis=0) / np.ptp(corners, axis=0).clip(1e-300)).sum(axis=1)
    along = np.append(0, steps.cumsum())
    return np.asarray(corners[along.searchsorted(np.linspace(0, along[-1], _MOST_CORNERS))])


def _curve(line: Floats, corners: Floats, now: tuple[float, float]) -> list[Mark]:
    marks: list[Mark] = [Lines(_thinned(line), "ink", 2)]
    if len(corners) <= _MOST_DOTS:
        marks.append(Markers(corners, (Symbol("ink", 2.4),)))
    return [*marks, Markers(np.array([now], float), (Symbol("accent", 7),))]


def roc_curve(context: CardContext) -> Card:
    scored, frame = _ThresholdCurve(context), context.plot_frame(_UNIT_SQUARE, 0.74)
    roc, now = scored.roc, scored.now
    corners = np.column_stack([roc.false_positive_rate, roc.recall])
    marks = [
        Area(np.vstack([_thinned(corners), [1, 0]]), "accent", 0.08),
        Lines(np.array([[0.0, 0], [1, 1]]), "muted", 1, dashed=True),
        Label(np.array([0.55, 0.5]), plain("guessing", "muted"), (0, 0.5)),
        *_curve(corners, corners, (now.false_positive_rate or 0, now.recall or 0)),
    ]
    sheet = [plain(f"AUC {roc.auc:.3f}   ", bold=True) + scored.rule(), scored.subject()]
    if len(scored.fitted.core.classes) > 2:
        sheet.append(plain(f"Mean AUC of the classes: {scored.quality.auc(None):.3f}", "muted"))
    if len(roc.scores) <= 2 and not scored.quality.is_test and roc.auc == 1:
        sheet.append(plain("Test points would tell more; see the Errors panel.", "muted"))
    return scored.card(sheet, frame, marks, corners, "false positive rate", "true positive rate")


def precision_recall(context: CardContext) -> Card:
    scored, frame = _ThresholdCurve(context), context.plot_frame(_UNIT_SQUARE, 0.74)
    roc, now = scored.roc, scored.now
    corners, chance = np.column_stack([roc.recall, roc.precision]), float(roc.precision[-1])
    # In steps, whose area is the average precision: a straight join would promise too much.
    steps = np.column_stack([roc.recall.repeat(2)[:-1], roc.precision.repeat(2)[1:]])
    marks = [
        Lines(np.array([[0, chance], [1, chance]]), "muted", 1, dashed=True),
        *_curve(steps, corners, (now.recall or 0, 1 if now.precision is None else now.precision)),
    ]
    sheet = [
        plain(f"Average precision {roc.average_precision:.3f}", bold=True),
        scored.rule() + plain("   ╌ guessing", "muted"),
        scored.subject(),
    ]
    return scored.card(sheet, frame, marks, corners, "recall", "precision")


def cost_of_mistakes(context: CardContext) -> Card:
    scored, costs = _ThresholdCurve(context), context.scene.state(Costs)
    roc, now = scored.roc, scored.now
    alarm, miss = costs.false_positive, costs.false_negative
    totals = roc.costs(alarm, miss)
    total = alarm * now.false_positives + miss * now.false_negatives
    corners = np.column_stack([roc.true_positives + roc.false_positives, totals])
    frame = context.plot_frame((*padded(0, corners[-1, 0]), *padded(0, max(totals.max(), total))))
    marks = _curve(corners, corners, (now.true_positives + now.false_positives, total))
    sheet = [
        plain(f"{scored.rows.capitalize()} cost: {alarm:,} × {now.false_positives:,} FP + ")
        + plain(f"{miss:,} × {now.false_negatives:,} FN = ")
        + plain(f"{total:,}", bold=True),
        scored.rule(),
    ]
    offers = [_dearer("positives", costs, -1), _dearer("negatives", costs, 1)]

    # Chosen on the training points, so that the test points stay a fair test.
    if training := replace(scored.quality, is_test=False).roc(scored.positive):
        best = training.threshold(int(training.costs(alarm, miss).argmin()), scored.is_probability)
        sheet.append(plain(f"Cheapest on the training points: {exact_number(best)}.", "muted"))
        offers.append(scored.move_to(best, "Use the cheapest"))
    if scored.is_probability:
        bayes = alarm / (alarm + miss)
        worked = f"{alarm:,} / ({alarm:,} + {miss:,}) = {number(bayes)}"
        sheet.append(plain(f"Bayes, if calibrated: {worked}.", "muted"))
        offers.append(scored.move_to(float(f"{bayes:.3g}"), "Use Bayes' threshold"))
    card = scored.card(sheet, frame, marks, corners, "points called positive", "total cost")
    return replace(card, offers=offers)


def _dearer(mistakes: str, costs: Costs, step: int) -> CardAction:
    ratios = np.log([miss / alarm for alarm, miss in _COSTS])
    at = int(np.abs(ratios - np.log(costs.false_negative / costs.false_positive)).argmin())
    alarm, miss = _COSTS[int(np.clip(at + step, 0, len(_COSTS) - 1))]
    change = partial(edits.set_state, kind=Costs, false_positive=alarm, false_negative=miss)
    return CardAction(f"Make false {mistakes} dearer", change, True)


ROC = CardType("ROC curve", roc_curve, classifies)
PRECISION_RECALL = CardType("Precision–recall curve", precision_recall, classifies)
COSTS = CardType("Costs of mistakes", cost_of_mistakes, classifies, open=False)
