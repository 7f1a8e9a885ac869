"""Margins, support vectors and kernels."""

import numpy as np

from ..facts import n, when

DEFINITIONS = (
    r"y = \pm 1",
    "$f = -1$ and $f = 1$",
    r"2 / \|\mathbf{w}\|",
    r"\max(0, 1 - y",
    r"\frac{1}{2}",
    r"\sqrt{2}\,x_1",
)


def machine(facts):
    (only,) = facts.fitted.core.machines()
    return only


def support_vectors(s):
    on_margin = np.isclose(machine(s).margins, 1, atol=1e-3)
    return [when(np.array_equal(on_margin, machine(s).is_support), f"{on_margin.sum()} points")]


def slack(s):
    xi, wrong = machine(s).slack, s.analysis.wrong
    labelled = {it.text: xi[it.row] for it in s.scene.annotations}
    return [
        when(0 < labelled["ξ < 1"] < 1 and not wrong[xi < 1].any(), r"\xi < 1"),
        when(labelled["ξ > 1"] > 1 and wrong[xi > 1].all(), r"\xi > 1"),
        when(machine(s).is_support[xi > 0].all(), "Every point with slack is a support vector"),
    ]


def price(s):
    cheap, dear = s.pane(0), s.pane(1)
    return [
        when(cheap.wrong() == 1, f"C = {cheap.model.c:g}$ the SVM gives up"),
        when(dear.wrong() == 0, f"C = {dear.model.c:g}$ it gets every point right"),
        f"margin to {n(machine(dear).width, 2)}",
    ]


def kernels(s):
    curved = s.pane(1)
    model = curved.model
    return [
        when(model.gamma == 1, rf"\mathbf{{z}} + {model.coef0:g})^{model.degree}"),
        when(curved.wrong() == 0, f"degree {model.degree}"),
    ]


def exercise_1(_, s):
    found, names = machine(s), {it.row: it.text for it in s.scene.annotations}
    return [
        " and ".join(names[row] for row in s.fitted.core.support_rows()),
        when(abs(found.w[1]) < 1e-3, f"x_1 = {n(-found.bias / found.w[0])}"),
        f"{n(found.width)} wide",
        f"= {n(np.hypot(*found.w))}",
    ]


def exercise_2(*_):
    x, z = (1, 2), (3, 1)

    def features(a, b):
        return np.array([a * a, np.sqrt(2) * a * b, b * b])

    def written(a, b):
        return rf"({a * a},\ {a * b}\sqrt{{2}},\ {b * b})"

    dot, products = np.dot(x, z), features(*x) * features(*z)
    return [
        *(str(x), str(z), f"{dot}^2 = {dot**2}", written(*x), written(*z)),
        " + ".join(map(n, products)) + f" = {n(products.sum())}",
    ]


CLAIMS = {
    "The widest margin": lambda s: [
        when(s.pane(0).wrong() == s.pane(1).wrong() == 0, "every point right"),
        f"{n(machine(s.pane(1)).width)} wide",
    ],
    "Support vectors": support_vectors,
    "Slack": slack,
    "The price of slack": price,
    "Kernels": kernels,
    "The reach of a point": lambda s: [when(s.pane(2).wrong() == 0, "no training mistake")],
    "Exercise 1": exercise_1,
    "Exercise 2": exercise_2,
}
