"""Basis functions."""

from ..facts import when

CLAIMS = {
    "A new feature for XOR": lambda s: [
        when(s.fitted.core.converged and not s.separable, "converges"),
        f"{s.run.length} updates",
    ],
    "A ring round a disc": lambda s: [
        f"{s.accuracy()}",
        when(s.wrong() >= s.count() / 2, "no better than a coin"),
    ],
    "Add the squares": lambda s: [when(s.wrong() == 0, "gets every point right")],
    "Unequal spreads bend the boundary": lambda s: [
        f"{s.pane(1).accuracy()}",
        f"{s.pane(0).accuracy()}",
    ],
    "Too many terms": lambda s: [
        f"Degree {s.pane(1).scene.pane.terms}",
        f"{len(s.pane(1).fitted.terms)} terms",
        f"{s.count()} points",
        f"{s.pane(1).accuracy()}",
        f"{s.pane(1).accuracy('Test')}",
        f"degree {s.scene.pane.terms} scores {s.accuracy('Test')}",
    ],
}
