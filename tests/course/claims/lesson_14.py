"""Digits and the curse of dimensionality."""

from gui.core.analysis.dimensions import NOISE_FEATURES
from gui.core.analysis.held_out import cross_validate
from gui.core.analysis.reduction import Inputs
from gui.core.pictures.text import percent

from ..facts import when


def validated(s):
    """Return the rows that are right in cross-validation, and all rows."""
    assert not s.data.test.any(), "a setting must not be chosen on test rows"
    return cross_validate(Inputs.of(s.scene), s.scene.spec).score


def validation_error(s):
    right, count = validated(s)
    return percent(count - right, count)


CLAIMS = {
    "A picture is a point": lambda s: [
        f"{len(s.data):,} handwritten digits",
        f"{len(s.data.features)} pixels",
        f"{len(s.scene.view.axes)} of them",
    ],
    "The components are pictures too": lambda s: [
        f"{len(s.scene.view.axes)} on the axes",
        percent(*validated(s)),
    ],
    "How many are enough?": lambda s: [
        f"{s.scene.components} components",
        when(s.on_card("(Validation|Test)") == "Validation", validation_error(s)),
        f"all {len(s.data.features)} pixels it is {validation_error(s.seeing('all'))}",
    ],
    "The curse of dimensionality": lambda _, s: [
        f"{NOISE_FEATURES[-1]} features",
        f"from {100 * s.curse.errors[0]:.0f}% to {100 * s.curse.errors[-1]:.0f}%",
        when(s.curse.reduced[-1] > 0.3, "PCA is no cure"),
    ],
    "Everything is far away": lambda s: [f"{100 * s.curse.contrast[-1]:.0f}% as far"],
    "Exercise 1": lambda *_: [
        *("side 1", "1% of them", "2 dimensions", "100 dimensions"),
        *(f"{0.01 ** (1 / d):.3g}" for d in (2, 100)),
    ],
    "Exercise 2": lambda *_: [
        *("10 cells", "2 features", "64 pixels"),
        f"{10**2} points, and then $10^{{64}}$",
    ],
}
