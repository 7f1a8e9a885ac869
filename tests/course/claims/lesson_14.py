"""Digits and the curse of dimensionality."""

from gui.core.analysis.dimensions import NOISE_FEATURES

from ..facts import when

CLAIMS = {
    "A picture is a point": lambda s: [
        f"{len(s.data):,} handwritten digits",
        f"{len(s.data.features)} pixels",
        f"{len(s.scene.view.axes)} of them",
    ],
    "The components are pictures too": lambda s: [
        f"{len(s.scene.view.axes)} on the axes",
        f"{s.accuracy('Test')}",
    ],
    "How many are enough?": lambda s: [
        f"{s.scene.components} components",
        f"{s.accuracy('Test')}",
        f"all {len(s.data.features)} pixels {s.seeing('all').accuracy('Test')}",
    ],
    "The curse of dimensionality": lambda s: [
        f"{NOISE_FEATURES[-1]} features",
        f"from {100 * s.curse.errors[0]:.0f}% to {100 * s.curse.errors[-1]:.0f}%",
        f"{100 * s.curse.contrast[-1]:.0f}% as far",
        when(s.curse.reduced[-1] > 0.3, "PCA is no cure"),
    ],
}
