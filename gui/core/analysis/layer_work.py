"""A layer's switch, and what the analysis computes for it. Pictures add how it is drawn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gui.core.document import edits
from gui.core.document.scene import Scene

from .analysis import Analysis
from .region_image import Shade


@dataclass(frozen=True, eq=False)
class LayerWork:
    id: str = ""  # in files; a layer without one has no switch
    title: str = ""
    key: str = ""
    help: str = ""
    on: bool = True
    applies: Callable[[Scene], bool] = lambda scene: scene.pane.has_classes
    is_implied: Callable[[Scene], bool] = lambda scene: False  # shown, though switched off
    needs: "LayerWork | None" = None  # not shown without this one
    # These run off the GUI thread. What the first two give is `analysis.computed[layer]`.
    compute: Callable[[Analysis], object] | None = None  # before each picture
    refine: Callable[[Analysis], Iterator[object]] | None = None  # slowly, after the exact one
    shade: Shade | None = None

    def is_on(self, scene: Scene) -> bool:
        return scene.pane.layers.get(self.id, self.on)

    def is_shown(self, scene: Scene) -> bool:
        is_wanted = self.is_on(scene) or self.is_implied(scene)
        return is_wanted and self.applies(scene) and (not self.needs or self.needs.is_shown(scene))

    def switched(self, scene: Scene, on: bool) -> Scene:
        layers = {id: state for id, state in scene.pane.layers.items() if id != self.id}
        return edits.with_pane(scene, layers=layers if on == self.on else layers | {self.id: on})
