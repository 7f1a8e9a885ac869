"""Gradient descent in numbers: the objective, and one step worked out."""

from dataclasses import dataclass, replace
from functools import partial

from algorithms.accelerated.descent_run import DescentRun
from algorithms.arrays import Floats
from algorithms.classifiers.descent import GradientDescent
from algorithms.solvers.gradient_descent import Objective
from gui.core.analysis.analysis import Analysis
from gui.core.document import edits
from gui.core.document.card_state import CardState, Count

from ..text import Rich, class_name, counted, maths, matrix, number, plain, rich, vector
from .card import Card, CardAction, CardContext, CardType
from .training import curves

_MOST_WEIGHTS = 6
_FORMULAS = {"logistic": "ln(1 + e^{−m})", "hinge": "max(0, 1 − m)", "squared": "½(1 − m)^2"}


@dataclass(frozen=True)
class DescentView(CardState, key="descent"):
    """The class and the pair of weights that the cards show, counted round and round."""

    row: Count = 0
    plane: Count = 0


@dataclass(frozen=True, eq=False)
class BinaryProblem:
    """The two-class problem on the cards: the only one, or one class against the rest."""

    model: GradientDescent
    run: DescentRun
    row: int
    heading: list[Rich]
    offers: list[CardAction]

    @classmethod
    def of(cls, context: CardContext) -> "BinaryProblem":
        model, run = context.analysis.model, context.analysis.run
        assert isinstance(model, GradientDescent) and isinstance(run, DescentRun)
        if len(model.classes) == 2:
            return cls(model, run, 0, [], [])
        row = context.scene.state(DescentView).row % len(model.classes)
        heading = class_name(context.names, model.classes[row]) + plain(" against the rest")
        turn = partial(edits.set_state, kind=DescentView, row=row + 1)
        return cls(model, run, row, [heading], [CardAction("Next class", turn)])

    @property
    def objective(self) -> Objective:
        return self.run.objective.of_row(self.row)

    @property
    def W(self) -> Floats:
        """The weights on show, as one row."""
        return self.model.weights.reshape(len(self.run.objective.Y), -1)[[self.row]]


def is_descent(analysis: Analysis) -> bool:
    return isinstance(analysis.run, DescentRun)


def loss_formula(model: GradientDescent) -> Rich:
    return maths(f"ℓ(m) = {_FORMULAS[model.loss]}")


def loss_curve(context: CardContext) -> Card:
    """Return the loss over the steps, with the loss on show worked out."""
    shown = BinaryProblem.of(context)
    objective, W = shown.objective, shown.W
    card, sheet = curves(context), [*shown.heading, maths("J = mean ℓ(y·f(*x))")]
    if shown.heading:
        summed = number(shown.run.objective.value(shown.model.weights).sum(), 4)
        sheet.insert(0, plain(f"Summed over the classes, the loss is {summed}.", "muted"))
    total = plain(number(objective.value(W)[0], 4), bold=True)
    if objective.l1 or objective.l2:
        sheet[-1] += maths(" + λ·‖*w‖_1" if objective.l1 else " + λ·½‖*w‖^2")
        size = objective.penalty(W)[0] / shown.model.alpha
        parts = f"{number(objective.mean_loss(W)[0], 4)} + {number(shown.model.alpha)}"
        total = plain(f"{parts} · {number(size, 4)} = ") + total
    return replace(card, sheet=[*card.sheet, *sheet, maths("J = ") + total], offers=shown.offers)


def step_in_numbers(context: CardContext) -> Card:
    shown, digits = BinaryProblem.of(context), context.digits
    run, step = shown.run, shown.model.step
    before, after = run.weights_at(step - 1)[[shown.row]], shown.W
    batch, rate = run.objective_at(step).of_row(shown.row), run.rate_at(step)
    gradient, epoch = batch.gradient(before), (step - 1) // run.steps_per_epoch + 1
    if run.is_stochastic:
        where = f"Step {step:,}, in epoch {epoch:,}, on {counted(len(batch.Z), 'point')}"
    else:
        where = f"Step {step:,}, on all {len(batch.Z):,} points"
    units = ", standardised" if context.fitted.standardised else ""
    sheet = [plain(where + units, "muted"), *shown.heading]
    if len(batch.Z) == 1:
        sheet += _one_point(context, batch, before, run.rows_at(step)[0])
    mean = "mean " if len(batch.Z) > 1 else ""

    def column(W: Floats) -> Floats:
        return W[0, -_MOST_WEIGHTS:]

    moved = before - rate * gradient
    sheet += [
        maths(f"*g = {mean}ℓ′(m)·y·*x{' + λ·*w' if batch.l2 else ''}", "accent"),
        maths("*w ← *w − η·*g"),
        matrix(column(before), digits)
        + plain(f" − {number(rate)} ·")
        + matrix(column(gradient), digits, "accent")
        + plain(" = ")
        + matrix(column(moved), digits),
    ]
    if batch.l1:
        shrink = rich(f"L1 moves each $w$ up to $η·λ$ = {number(rate * batch.l1)} towards 0:")
        sheet += [shrink, maths("*w = ") + plain(vector(column(after), digits))]
    old, new = (shown.objective.value(W)[0] for W in (before, after))
    if new > old:
        change = plain(" rises", "alert", True)
    else:
        change = plain(" falls", "good", True) if new < old else plain(" goes")
    note = "The last entry is the bias $b$" + (
        ", with no penalty." if batch.l1 or batch.l2 else "."
    )
    if before.size > _MOST_WEIGHTS:
        note = f"These are the last {_MOST_WEIGHTS} of {before.size:,} weights. {note}"
    sheet += [
        maths("J") + change + plain(f" from {number(old, 4)} to {number(new, 4)}."),
        rich(note, "muted"),
    ]
    return Card(sheet)


def _one_point(context: CardContext, batch: Objective, W: Floats, index: int) -> list[Rich]:
    row, margin = context.analysis.sample.training.rows[index] + 1, batch.margins(W)[0]
    x = vector(batch.Z[0, -_MOST_WEIGHTS:], context.digits)
    slope = number(batch.loss.slope(margin)[0], context.digits)
    return [
        plain(f"Point {row:,}: ")
        + maths("*x = ")
        + plain(x)
        + maths(f",  y = {'+1' if batch.Y[0, 0] > 0 else '−1'}"),
        maths("m = y·f(*x) = ")
        + plain(number(margin[0], context.digits))
        + maths(",  ℓ′(m) = ")
        + plain(slope),
    ]


GRADIENT_STEP = CardType(
    "This step",
    step_in_numbers,
    lambda analysis: is_descent(analysis) and analysis.step is not None,
    is_animated=True,
)
LOSS_CURVE = CardType("The loss", loss_curve, is_descent, is_animated=True)
