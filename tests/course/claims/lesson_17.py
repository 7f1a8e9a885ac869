"""Trees, forests and boosting. The forest's errors are bounds, since its trees are random."""

import numpy as np

from algorithms.classifiers.tree import Tree
from gui.core.analysis.generating import generator_of
from gui.core.analysis.resamples import RESAMPLES

from ..facts import n, when

DEFINITIONS = ("1 - p_1^2", r"\frac{1 - \varepsilon}")


def gini(y):
    return 1 - np.sum((np.bincount(y) / len(y)) ** 2)


def after_split(y, left):
    return np.mean(left) * gini(y[left]) + np.mean(~left) * gini(y[~left])


def least_impurity(data):
    sides = (column <= value for column in data.X.T for value in np.unique(column)[:-1])
    return min(after_split(data.y, left) for left in sides)


def bias_and_variance(s):
    generator = generator_of(s.data.recipe)
    places = generator.sample(500, 1)[0]
    best = generator.log_joint(places).argmax(axis=0)
    samples = [generator.sample(s.count(), 2 + number) for number in range(RESAMPLES)]

    def measured(pane):
        depth = pane.new_model().depth
        said = np.array([Tree(depth).fit(*sample).predict(places) for sample in samples])
        usual = said.mean(axis=0) > 0.5
        return np.mean(usual != best), np.mean(said != usual)

    (stump_bias, stump_variance), (deep_bias, deep_variance) = map(measured, s.scene.panes)
    return [
        f"{RESAMPLES} fresh samples",
        f"depth {s.model.depth}",
        when(stump_bias > 3 * deep_bias, "**bias**"),
        when(deep_variance > 1.3 * stump_variance, "**variance**"),
    ]


def how_deep(s):
    _, curve = s.curve
    return [
        when(curve.training[-1] == 0, "falls to zero"),
        when(curve.held_out[-1] > curve.held_out.min() + 0.03, "turns up again"),
    ]


def forest(s):
    X, y = generator_of(s.data.recipe).sample(4000, 1)
    model = s.fitted.core
    alone = np.mean([model.with_only(tree).predict(X) != y for tree in model.members])
    return [
        when(0.2 < alone < 0.3, "about a quarter"),
        when(0.15 < np.mean(model.predict(X) != y) < min(0.225, alone), "about a fifth"),
    ]


def exercise_1(_, s):
    y, left = s.data.y, s.data.X[:, 0] <= 3.5
    return [
        when(np.isclose(after_split(y, left), least_impurity(s.data)), r"\leq 3.5"),
        f"It is {n(gini(y))}",
        when(gini(y[left]) == 0, f"The {left.sum()} points on the left are pure"),
        f"the {np.sum(~left)} on the right have {n(gini(y[~left]))}",
        f"leaves {n(after_split(y, left))}",
    ]


def exercise_2(*_):
    points, wrong = 10, 2
    factor = (points - wrong) / wrong
    return [
        *(f"{points} points", f"{wrong} wrong", f"= {wrong / points}", rf"\ln {factor:g}"),
        rf"${wrong} \cdot {factor:g}$ against {points - wrong}",
        when(wrong * factor == points - wrong, "exactly half"),
    ]


CLAIMS = {
    "Choosing a split": lambda s: [f"from {n(gini(s.data.y))} to {n(least_impurity(s.data))}"],
    "Bias and variance": bias_and_variance,
    "How deep?": how_deep,
    "A random forest": forest,
    "Boosting": lambda first, second, third: [
        when(third.wrong() == 0 < second.wrong(), f"{third.scene.step} stumps get none wrong")
    ],
    "Many stumps together": lambda s: [when(s.wrong() <= 2, f"{s.run.length} stumps does")],
    "Exercise 1": exercise_1,
    "Exercise 2": exercise_2,
}
