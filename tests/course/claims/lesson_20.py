"""Write your own classifier. The code on its slides is run here, against the built-in models."""

import re
from textwrap import indent

import numpy as np

from algorithms import KNN, NearestMean
from algorithms.generators import GENERATORS
from gui.core.io.blab import load_document
from gui.core.io.course import lessons
from gui.core.pictures.page import PageBuilder

from ..facts import when

DEFINITIONS = ("numbered from 0", "set k to 1")


def code_in(scene):
    return re.search(r"```python\n(.*)\n```", scene.slide.caption, re.DOTALL)[1]


def knn_code(distance=None):
    """The lesson's kNN, perhaps with another line for the distances."""
    scenes = load_document(lessons()["Write your own classifier"]).prepared
    code = code_in(next(it for it in scenes if it.slide.title == "kNN in code"))
    return re.sub(r" +d = .*", indent(distance, " " * 8), code) if distance else code


def agrees(code, reference):
    names = {}
    exec(code, names)
    own = names[re.search(r"class (\w+)", code)[1]]()
    X, y = GENERATORS["mixture"]().sample(60, 0)
    queries = np.random.default_rng(0).uniform(-5, 5, (2000, 2))
    own.fit(X, y)
    return np.array_equal(own.predict(queries), reference.fit(X, y).predict(queries))


def disagreement(scene):
    builder = PageBuilder(720, 400, sharpness=1)
    builder.page(scene)
    return builder.analysis.disagreement


def spot_the_bug(s, _):
    line = code_in(s.scene)
    return [
        when(not agrees(knn_code(line), KNN(k=3)), line),
        when(agrees(knn_code(line), KNN(k=3, metric="manhattan")), "the Manhattan distance"),
    ]


def one_point(s):
    offsets = s.data.X - s.scene.pinned
    euclidean, manhattan = (set(np.linalg.norm(offsets, p, axis=1).argsort()[:3]) for p in (2, 1))
    return [
        when(s.at_probe != s.pane(0).at_probe, "the two differ"),
        when(euclidean != manhattan, "different neighbours"),
    ]


def off_by_one(s, marked):
    pixels = disagreement(marked.scene).pixels
    return [
        f"{s.model.k} neighbours vote instead of {s.pane(0).model.k}",
        when(pixels.ties.count and not pixels.real.count, "Only where the vote splits evenly"),
    ]


CLAIMS = {
    "kNN in code": lambda s: [when(agrees(knn_code(), KNN(k=3)), code_in(s.scene))],
    "What it should draw": lambda s: [f"the {s.model.k} nearest"],
    "Spot the bug": spot_the_bug,
    "Compare with the reference": lambda s, _: [
        when(s.wrong() == s.pane(0).wrong(), f"Both score {s.accuracy()}")
    ],
    "Work one point by hand": one_point,
    "Off by one": off_by_one,
    "Exercise 1": lambda s, _: [
        code_in(s.scene),
        when(agrees(knn_code(code_in(s.scene)), KNN(k=3)), "Nowhere"),
    ],
    "Exercise 2": lambda _, answer: [
        when(agrees(code_in(answer.scene), NearestMean()), code_in(answer.scene))
    ],
}
