"""A linear classifier that is trained by gradient descent: w ← w − η·∇J(w)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..accelerated.descent_run import MOST_STEPS, DescentRun
from ..arrays import Floats, Indices
from ..margin_losses import LOSSES
from ..models.linear import LinearClassifier, scores
from ..models.parameters import Value, parameter
from ..models.stepwise import StepwiseClassifier
from ..models.training_run import Ending
from ..solvers.gradient_descent import Objective


@dataclass(eq=False)
class GradientDescent(StepwiseClassifier, LinearClassifier):
    """Minimise J(w, b) = the mean of ℓ(y·f(x)) + λ·R(w), by steps against the gradient from zero.

    With more than two classes, each is trained against the rest, and the highest f wins. A run
    that reaches its limit predicts with the weights of the least J.

    Parameters
    ----------
    loss : {"logistic", "hinge", "squared"}, default="logistic"
        ℓ(m) is ln(1 + e⁻ᵐ), max(0, 1 − m) or ½(1 − m)².
    rate : float or "auto", default="auto"
        The learning rate η. "auto" is 1/L, where L bounds the curvature of J.
    method : {"batch", "stochastic"}, default="batch"
        Whether a step looks at all the points, or at the next few of a shuffled order.
    batch : int, default=1
        The points in a stochastic step.
    schedule : {"constant", "falling"}, default="constant"
        Step t has the rate η, or η/√t.
    penalty : {"l2", "l1", "none"}, default="l2"
        R(w) is ½‖w‖², ‖w‖₁ or 0. The bias is never penalised.
    alpha : float, default=0.01
        The penalty's strength λ, which is the `alpha` of scikit-learn's `SGDClassifier`.
    limit : int, default=500
        The most steps.
    seed : int, default=0
        Fixes the shuffled order.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The sorted labels.
    weights : ndarray of shape (features + 1,) or (classes, features + 1)
        (w, b) for two classes, and a row for each class if there are more.
    converged : bool
        Whether the gradient vanished.
    run : DescentRun
        Every step.

    Examples
    --------
    >>> model = GradientDescent("squared", penalty="none").fit([[-2], [2]], ["no", "yes"])
    >>> model.converged, model.weights.tolist()
    (True, [0.5, 0.0])
    """

    title = "Gradient descent"
    summary = "Moves a line downhill on a loss, one step at a time"
    wants_standardising = True

    loss: str = parameter(
        "logistic",
        "Loss",
        "What a point costs at the margin m. logistic: ln(1 + e⁻ᵐ). hinge: max(0, 1 − m). "
        "squared: ½(1 − m)².",
        choices=tuple(LOSSES),
        shown="always",
    )
    rate: float | str = parameter(
        "auto",
        "Rate η",
        "The learning rate: a step is η times the gradient. Automatic is 1 / the loss's curvature.",
        low=1e-250,
        high=1e6,
        stops=(0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 30, 100),
        automatic=True,
        shown="always",
    )
    method: str = parameter(
        "batch",
        "Method",
        "batch: a step looks at all the points. stochastic: at the next few, in a random order.",
        choices=("batch", "stochastic"),
    )
    batch: int = parameter(1, "Batch size", "The points in a stochastic step.", low=1)
    schedule: str = parameter(
        "constant",
        "Schedule",
        "constant: every step has the rate η. falling: step t has η/√t, which lets noise die down.",
        choices=("constant", "falling"),
    )
    penalty: str = parameter(
        "l2",
        "Penalty",
        "L2 adds λ·½‖w‖², which shrinks the weights. L1 adds λ·‖w‖₁, which sets some to zero.",
        choices=("l2", "l1", "none"),
    )
    alpha: float = parameter(
        0.01, "Strength λ", "The weight of the penalty.", high=1e6, in_title=True
    )
    limit: int = parameter(500, "Step limit", "Stop after this many steps.", low=1, high=MOST_STEPS)
    seed: int = parameter(0, "Seed", "Fixes the random order.")

    @classmethod
    def for_other_data(cls, settings: Mapping[str, Value]) -> Mapping[str, Value]:
        return {name: value for name, value in settings.items() if name != "limit"}

    def uses(self, name: str) -> bool:
        if name in ("batch", "seed"):
            return self.method == "stochastic"
        return name != "alpha" or self.penalty != "none"

    def settings_in_use(self) -> dict[str, Value]:
        return self.settings() | ({"rate": self._run.rate} if hasattr(self, "run") else {})

    def start_run(self, X: Floats, y: Indices, earlier: Self | None) -> DescentRun:
        if earlier and earlier.settings() | {"limit": self.limit} == self.settings():
            return earlier._run.limited_to(self.limit)
        positive = [1] if len(self.classes) == 2 else range(len(self.classes))
        objective = Objective(
            Z=np.asfortranarray(np.column_stack([X, np.ones(len(X))])),  # quicker to multiply
            Y=np.array([np.where(y == c, 1.0, -1.0) for c in positive]),
            loss=LOSSES[self.loss],
            l2=self.alpha if self.penalty == "l2" else 0,
            l1=self.alpha if self.penalty == "l1" else 0,
        )
        batch = self.batch if self.method == "stochastic" else len(X)
        rate = objective.safe_rate(batch) if isinstance(self.rate, str) else self.rate
        is_falling = self.schedule == "falling"
        return DescentRun(objective, rate, is_falling, batch, self.seed, self.limit).started()

    def scores(self, Q: Floats) -> Floats:
        """Return w·x + b as queries × classes."""
        return scores(Q, self.discriminants).T

    def remark(self) -> str:
        run = self._run
        if run.ending == Ending.DIVERGED:
            return f"Diverged: the rate η = {run.rate:g} is too high, so the steps overshoot."
        if run.ending != Ending.LIMIT or self.step != run.result_step:
            return ""
        if run.overshoots:
            return f"The loss does not settle: at the rate η = {run.rate:g}, the steps overshoot."
        sizes = np.hypot(run.scaling.mean, run.scaling.deviation)
        if max(sizes.max(), 1) > 10 * min(run.scaling.deviation.min(), 1):
            return "Descent is slow on features of these sizes; Standardise speeds it up."
        return ""

    @property
    def _run(self) -> DescentRun:
        assert isinstance(self.run, DescentRun)
        return self.run
