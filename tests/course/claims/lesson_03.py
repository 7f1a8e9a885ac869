"""Training error, test error and k."""

from ..facts import when

CLAIMS = {
    "A perfect score": lambda s: [f"{s.count()} points", when(s.wrong() == 0, "None")],
    "Points it has not seen": lambda s: [
        f"{s.count('Test')} hollow points",
        f"{s.accuracy('Test')}",
    ],
    "A larger vote": lambda s: [
        f"$k = {s.pane(1).model.k}$",
        when(s.pane(1).wrong() > s.pane(0).wrong(), "falls"),
        f"{s.pane(1).accuracy()}",
        when(s.pane(1).wrong("Test") < s.pane(0).wrong("Test"), "rises"),
        f"{s.pane(1).accuracy('Test')}",
    ],
    "The error curve": lambda s: [
        when(s.curve[1].training[-1] == 0, "sinks to zero"),
        when(s.curve[1].held_out[-1] > s.curve[1].held_out.min(), "turns up again"),
        f"$k = {s.curve[0][s.curve[1].best[0]]}$",
    ],
}
