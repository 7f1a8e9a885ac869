"""What is worked out for a table beside its picture. These layers have no marks and no switch."""

from collections.abc import Iterator

from gui.core.analysis.analysis import Analysis
from gui.core.analysis.dominance import dominance
from gui.core.analysis.held_out import Outcome, held_out, is_cross_validated, known_held_out
from gui.core.analysis.reduction import Inputs
from gui.core.document.scene import Scene

from .layer import Layer
from .readouts import ACCURACY


def _is_wanted(scene: Scene) -> bool:
    return is_cross_validated(scene) and (ACCURACY.is_on(scene) or bool(scene.overlays.highlight))


def _cross_validate(analysis: Analysis) -> Iterator[Outcome]:
    if CROSS_VALIDATION not in analysis.computed:
        yield held_out(Inputs.of(analysis.source), analysis.source.spec)


CROSS_VALIDATION: Layer = Layer(
    applies=_is_wanted,
    compute=lambda analysis: known_held_out(Inputs.of(analysis.source), analysis.source.spec),
    refine=_cross_validate,
)
DOMINANCE = Layer(
    applies=lambda scene: scene.dataset.is_table and scene.pane.has_classes, compute=dominance
)
