"""Nearest neighbours."""

from ..facts import when

CLAIMS = {
    "Copy the nearest point": lambda s: [
        when(s.at_probe == "Triangles", "Its nearest point is a triangle")
    ],
    "Let several vote": lambda s: [
        f"$k = {s.model.k}$",
        f"{s.votes[0]:g} to {s.votes[1]:g}",
        when(s.having(k=1).at_probe == "Triangles", "the nearest is a triangle"),
    ],
    "How clear is the vote?": lambda s: [f"{s.model.k} neighbours"],
    "Distance is a choice": lambda s: [
        f"{s.pane(0).accuracy('Test')}",
        f"{s.pane(1).accuracy('Test')}",
    ],
}
