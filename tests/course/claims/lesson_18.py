"""Neural networks. Their errors are bounds, since training rounds differently on each processor."""

from itertools import product

import numpy as np

from gui.core.analysis.generating import generator_of

from ..facts import when

DEFINITIONS = ("from 0 to 1", "from $-1$ to 1", r"\frac{1}{1 + e^{-z}}")


def error(facts):
    return facts.wrong() / facts.count()


def fresh_error(facts):
    X, y = generator_of(facts.data.recipe).sample(2000, 1)
    return np.mean(facts.fitted.predict(X) != y)


def bad_start(s):
    good, bad = s.pane(0), s.pane(1)
    return [
        when(error(good) < 0.05 and error(bad) > 0.15, "as the second has"),
        when(error(bad.having(units=8)) < 0.05, "8 units"),
    ]


def spiral(s):
    return [
        f"{s.model.layers} layers of {s.model.units} units",
        when(error(s) < 0.05, "over 95%"),
        when(error(s.having(layers=1, units=4)) > 0.05, "1 layer of 4 units"),
    ]


def weight_decay(s):
    free, decayed = s.pane(0), s.pane(1)
    return [
        when(error(free) < 0.1, "over 90%"),
        when(error(decayed) > error(free), "fits fewer"),
        when(fresh_error(decayed) < fresh_error(free), "better on fresh ones"),
    ]


def exercise_1(*_):
    def z(x):
        return int(sum(x) > 0.5) - int(sum(x) > 1.5) - 0.5

    positive = [f"${x}$" for x in product((0, 1), repeat=2) if z(x) > 0]
    return [
        *("are 0 or 1", "is 1 where $x_1 + x_2 > 0.5$", "is 1 where $x_1 + x_2 > 1.5$"),
        *("they are 0", "a_1 - a_2 - 0.5", " and ".join(positive) + " alone"),
    ]


CLAIMS = {
    "One neuron": lambda step, sigmoid: [when(step.wrong() == sigmoid.wrong() == 0, "AND")],
    "A hidden layer solves XOR": lambda s: [when(error(s) < 0.05, f"{s.model.units} hidden units")],
    "What the output sees": lambda s: [
        f"{s.model.units} hidden units",
        when(s.wrong() == 0, "separable"),
    ],
    "Learning by backpropagation": lambda s: [when(error(s) < 0.05, "ring is enclosed")],
    "A bad start": bad_start,
    "The spiral": spiral,
    "Overfitting and weight decay": weight_decay,
    "Exercise 1": exercise_1,
    "Exercise 2": lambda _, s: [
        when(error(s) < 0.05 < error(s.having(units=2)), f"{s.model.units} units")
    ],
}
