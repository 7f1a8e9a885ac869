"""Classifiers, regions and accuracy."""

import numpy as np
from sklearn import metrics

from ..facts import when


def alarms(s):
    """The counts of false and of true alarms."""
    return np.bincount(s.data.y[s.analysis.predicted == 1], minlength=2)


def spam_filter(*_):
    y, flags = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [30, 20, 10, 940], axis=1)
    (_, false), (missed, found) = metrics.confusion_matrix(y, flags)
    return [
        f"Of {len(y)} emails, {y.sum()} are spam",
        f"flags {flags.sum()} emails, and {found}",
        f"{found} of {flags.sum()}, or {metrics.precision_score(y, flags):.0%}",
        f"{found} of {y.sum()}, or {metrics.recall_score(y, flags):.0%}",
        f"{false} false alarms and {missed} misses leave {metrics.accuracy_score(y, flags):.0%}",
        f"score {metrics.accuracy_score(y, 0 * y):.0%}",
    ]


CLAIMS = {
    "Which fruit is it?": lambda _, s: [
        when(s.fitted.predict(np.array(s.scene.annotations[0].places))[0] == 1, "apricots' region")
    ],
    "Accuracy": lambda s: [
        when(s.model.w2 == 0, "only at the width"),
        f"{s.wrong()} of {s.count()}",
        s.accuracy(),
    ],
    "Other rules, other regions": lambda s: [
        f"misses {s.pane(0).wrong()}",
        when(s.pane(1).wrong() == 0, "misses none"),
    ],
    "A rare illness": lambda s, _: [
        when(not alarms(s).any(), "everyone healthy"),
        s.accuracy(),
        f"misses all {s.wrong()}",
        when(alarms(s)[1] == 0, "is zero"),
    ],
    "Precision and recall": lambda s: [
        when(alarms(s)[1] == s.data.y.sum(), f"finds all {alarms(s)[1]}"),
        f"{alarms(s)[0]} false alarms",
        f"{alarms(s)[1]} of {alarms(s).sum()}",
    ],
    "Exercise 1": lambda _, s: [
        when(s.wrong() == 2 and alarms(s)[0] == 1, "a plum and an apricot"),
        f"{s.count() - s.wrong()} of {s.count()}",
        s.accuracy(),
    ],
    "Exercise 2": spam_filter,
}
