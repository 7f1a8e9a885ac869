"""Classifiers, regions and accuracy."""

from ..facts import when

CLAIMS = {
    "Accuracy": lambda s: [f"{s.wrong()} of {s.count()}", f"{s.accuracy()}"],
    "Other rules, other regions": lambda s: [
        f"misses {s.pane(0).wrong()}",
        when(s.pane(1).wrong() == 0, "misses none"),
    ],
    "Accuracy can mislead": lambda s: [
        when(not s.analysis.predicted.any(), "everyone healthy"),
        f"{s.accuracy()}",
        f"misses all {s.wrong()}",
    ],
}
