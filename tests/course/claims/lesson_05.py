"""Convex hulls and separability."""

from ..facts import n, when

CLAIMS = {
    "Stretch a band round each class": lambda s: [when(s.separable, "These hulls do not meet")],
    "The widest gap": lambda s: [f"{n(s.proof.width)}"],
    "Touching is too much": lambda s: [when(not s.separable, "no line parts the classes")],
    "A point in both hulls": lambda s: [when(not s.separable, "No")],
}
