"""Nearest neighbours."""

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from ..facts import n, when


def by_hand(_, s):
    first, second, third = np.sort(np.linalg.norm(s.data.X - s.scene.pinned, axis=1))[:3]
    return [
        when(not s.scene.pinned.any(), "at the origin"),
        f"$k = {s.model.k}$",
        f"{n(first)}, {n(second)} and {n(third)}",
        when(s.having(k=1).at_probe == "Triangles", "The nearest is a triangle"),
        when(list(s.votes) == [2, 1], "the next two are circles"),
    ]


def all_vote(*_):
    X, y = np.random.default_rng(0).normal(size=(100, 2)), np.repeat([0, 1], [60, 40])
    model = KNeighborsClassifier(len(y)).fit(X, y)
    return [
        f"{np.sum(y == 0)} circles and {y.sum()} triangles",
        f"$k = {len(y)}$",
        when(not model.predict(X).any(), "a circle everywhere"),
        f"{model.score(X, y):.0%}",
    ]


DEFINITIONS = ("with $k = 1$",)
CLAIMS = {
    "A single neighbour": lambda _, s: [
        when(s.at_probe == "Triangles", "Its nearest neighbour is a triangle")
    ],
    "Let several vote": lambda s: [
        f"$k = {s.model.k}$",
        f"{s.votes[0]:g} to {s.votes[1]:g}",
        when(s.having(k=1).at_probe == "Triangles", "the nearest is a triangle"),
    ],
    "How clear is the vote?": lambda s: [f"{s.model.k} neighbours"],
    "Distance is a choice": lambda s: [s.pane(0).accuracy("Test"), s.pane(1).accuracy("Test")],
    "Exercise 1": by_hand,
    "Exercise 2": all_vote,
}
