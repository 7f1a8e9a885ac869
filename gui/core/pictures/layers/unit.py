"""One unit of a network, over the whole canvas."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Extent, Floats
from algorithms.classifiers.mlp import MLP
from algorithms.network import ACTIVATIONS, Network, softmax
from algorithms.progress import batches
from algorithms.regions.grid import Grid
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.result import Fitted
from gui.core.document.scene import Scene

from ..picture import Lines, Mark, Raster
from ..text import Rich, number, plain
from .context import CanvasContext
from .layer import Layer

Unit = tuple[int, int]  # the layer, where the inputs are layer 0, and the place in it

_BLOCK = 3  # pixels
_STRENGTH = 0.45  # of the colours, so that the points stand out


@dataclass(frozen=True, eq=False)
class _UnitImage:
    name: str
    values: Floats
    raster: Raster


def network_of(fitted: Fitted) -> Network:
    assert isinstance(fitted.core, MLP)
    return fitted.core.network


def chosen_unit(scene: Scene, network: Network) -> Unit | None:
    """Return the unit under the pointer, or else the pinned one, if the network has it."""
    unit, sizes = scene.overlays.pointed_unit or scene.overlays.unit, network.sizes
    return unit if unit and unit[0] < len(sizes) and unit[1] < sizes[unit[0]] else None


def unit_name(unit: Unit, network: Network) -> str:
    layer, index = unit
    if layer == len(network.sizes) - 1:
        return "The output" if network.sizes[-1] == 1 else f"Output {index + 1}"
    return f"Unit {index + 1} of layer {layer}" if layer else f"Input {index + 1}"


def unit_values(fitted: Fitted, Q: Floats) -> list[Floats]:
    """Return each layer's values, as units × places. Those of the outputs are probabilities."""
    *activations, sums = network_of(fitted).forward(fitted.features(Q))
    to_probabilities = ACTIVATIONS["sigmoid"].function if len(sums) == 1 else softmax
    return [*activations, to_probabilities(sums)]


def places_in(extent: Extent, shape: tuple[int, int]) -> Floats:
    """Return the centres of an image's pixels, the top row first."""
    grid = Grid.over(extent, shape)
    return Grid(grid.xs, grid.ys[::-1]).centres()


def signed_levels(values: Floats, layer: int, network: Network) -> Floats:
    """Return units × places from −1 to 1. A unit without bounds is scaled to its largest value."""
    if layer == len(network.sizes) - 1 or (layer and network.activation == "sigmoid"):
        return 2 * values - 1
    if layer and network.activation == "tanh":
        return values
    largest = np.abs(values).max(axis=-1, keepdims=True)
    return np.asarray(values / np.where(largest > 0, largest, 1))


def _image(analysis: Analysis) -> _UnitImage | None:
    fitted, frame = analysis.fitted, analysis.frame
    if fitted is None or (unit := chosen_unit(analysis.scene, network_of(fitted))) is None:
        return None
    network, (layer, index) = network_of(fitted), unit
    shape = int(frame.height // _BLOCK) + 1, int(frame.width // _BLOCK) + 1
    Q = places_in(frame.extent, shape)
    values = np.concatenate(
        [unit_values(fitted, Q[p])[layer][index] for p in batches(len(Q), 2000)]
    )
    levels = (1 + _STRENGTH * signed_levels(values, layer, network).reshape(shape)) / 2
    return _UnitImage(unit_name(unit, network), values, Raster(levels, frame.extent, heat=True))


def _marks(context: CanvasContext) -> Iterator[Mark]:
    if image := context.analysis.computed.get(UNIT):
        yield image.raster
        regions = context.analysis.region_image
        if regions and regions.boundary is not None:
            yield Lines(regions.boundary, "muted", meaning="boundary")


def _footnote(context: CanvasContext) -> Iterator[Rich]:
    if image := context.analysis.computed.get(UNIT):
        low, high = (number(round(it, 3)) for it in (image.values.min(), image.values.max()))
        yield plain(image.name, "accent", True) + plain(f", from {low} to {high}")


UNIT = Layer(
    applies=lambda scene: scene.pane.can(MLP),
    compute=_image,
    depth=-98,
    marks=_marks,
    footnote=_footnote,
)
