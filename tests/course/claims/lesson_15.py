"""Gradient descent and loss functions."""

import numpy as np

from algorithms.classifiers.descent import GradientDescent
from algorithms.models.training_run import Ending

from ..facts import n, when

DEFINITIONS = (r"y = \pm 1", r"\frac{1}{2}(1 - m)^2", r"\max(0, 1 - m)", r"\frac{\lambda}{2}")


def pair(values):
    return "({:g}, {:g})".format(*values)


def one_step(s):
    signed = (2 * s.data.y - 1)[:, None] * s.data.X
    slope, w = -1 / (1 + np.exp(0)), s.analysis.model.weights[:2]
    return [
        when(not s.run.weights_at(0).any(), r"$\mathbf{w} = 0$ both margins are 0"),
        f"the slope ${slope:g}$",
        f"is ${slope:g}$ times",
        pair(signed.mean(axis=0)),
        rf"\eta = {s.model.rate:g}$ gives $\mathbf{{w}} = {pair(w)}",
        f"from {n(np.log(2))} to {n(np.log1p(np.exp(-signed @ w)).mean(), 2)}",
    ]


def learning_rate(s):
    Z = np.column_stack([s.data.X, np.ones(s.count())])
    curvatures, directions = np.linalg.eigh(Z.T @ Z / len(Z))
    path = np.vstack([s.run.weights_at(step) for step in range(10)])
    across = np.diff(path @ directions[:, -1])
    return [
        when(
            np.all(across[1:] * across[:-1] < 0), rf"\eta = {s.model.rate:g}$ each step overshoots"
        ),
        rf"Above $\eta = {2 / curvatures[-1]:.2f}$",
        when(s.having(rate=0.5, limit=2000).run.ending == Ending.DIVERGED, "rate to 0.5"),
        when(s.having(rate=0.01).run.ending == Ending.LIMIT, "then to 0.01"),
    ]


def stochastic(early, late):
    def last_steps(facts):
        return np.abs(facts.run.weights_at(200) - facts.run.weights_at(190)).sum()

    return [when(last_steps(late.having(schedule="falling")) < last_steps(late), "calms the noise")]


def losses(s):
    squared, logistic = s.pane(0), s.pane(1)
    far = s.data.X[:, 0] > 10
    without = GradientDescent("squared").fit(s.data.X[~far], s.data.y[~far])
    return [
        when(np.array_equal(without.predict(s.data.X), s.data.y), "The far group pulls"),
        f"{squared.wrong()} mistakes",
        when(logistic.wrong() == 0, "makes none"),
    ]


def exercise_1(*_):
    x, y, w, rate = np.array([2, 1]), -1, np.array([1, -1]), 0.5
    margin = y * w @ x
    return [
        *(pair(x), f"y = {y}", pair(w), "b = 0", rf"\eta = {rate}"),
        f"m = {margin}$, so the loss is {max(0, 1 - margin)}",
        when(margin < 1, "the slope $-1$"),
        rf"{pair(w + rate * y * x)}, \quad b = {rate * y}",
    ]


def exercise_2(*_):
    def step(rate):
        return 1 - rate * slope

    slope = np.polyval(np.polyder([1, 0, 0]), 1)
    return [
        "w = 1",
        f"${slope}w$",
        rf"(1 - {slope}\eta)",
        when(step(0.5) == 0, r"\eta = 0.5"),
        when(step(1) == -1, r"\eta > 1"),
    ]


CLAIMS = {
    "One step by hand": one_step,
    "The learning rate": learning_rate,
    "Stochastic gradient descent": stochastic,
    "The loss matters": losses,
    "A penalty on the weights": lambda free, penalised: [
        when(free.wrong() == 0, "are separable"),
        when(free.run.ending == Ending.LIMIT, "never end"),
        when(penalised.run.ending == Ending.CONVERGED, "converges"),
    ],
    "Exercise 1": exercise_1,
    "Exercise 2": exercise_2,
}
