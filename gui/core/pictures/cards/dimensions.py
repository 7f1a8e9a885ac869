"""Error against the number of components, and the curse of dimensionality."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import LARGEST_VALUE, Floats
from algorithms.errors import NoModel
from algorithms.projections import PROJECTIONS
from gui.core.analysis.dimensions import (
    MOST_ROWS,
    NOISE_FEATURES,
    NoiseEffects,
    component_counts,
    curse,
    errors_by_components,
)
from gui.core.analysis.reduction import Inputs, project
from gui.core.analysis.sample import Sample
from gui.core.analysis.sweeps import Sweep
from gui.core.document import feature_edits
from gui.core.document.scene import Scene
from gui.core.document.view import Reduction

from ..palette import Colour
from ..picture import Lines, Mark, Markers, Symbol
from ..text import plain
from .card import Card, CardContext, left_out_note, plot
from .errors import curve_card


def _reduction(scene: Scene) -> Reduction:
    return replace(scene.view.reduction or Reduction("pca", 2), anchors=(), components=2)


def _complete_rows(scene: Scene) -> Sample:
    """Return the rows without gaps, if their components and added noise can stay in range."""
    sample = Inputs.on_all_features(scene.dataset).sample()
    if np.abs(sample.X).max(initial=0) > LARGEST_VALUE / 1000:
        raise NoModel(f"This needs values within ±{LARGEST_VALUE / 1000:g}.")
    return sample


def by_components(context: CardContext) -> Card:
    scene = context.analysis.source
    complete = _complete_rows(scene)
    if not (counts := component_counts(Inputs.of(scene))):
        raise NoModel("There are too few points to hold some out.")
    reduction = _reduction(scene)
    now = scene.components if scene.fit_on == "components" and scene.view.reduction else 0

    def use(scene: Scene, count: object) -> Scene:
        assert isinstance(count, int)
        scene = scene if scene.view.reduction else project(scene, reduction.method)
        return feature_edits.fit_components(scene, count)

    sweep = Sweep("components", counts, now, use)
    curve = errors_by_components(scene.dataset, reduction, counts, scene.spec)
    card = curve_card(context, sweep, curve)
    return replace(card, sheet=[*card.sheet, *left_out_note(complete.left_out)])


def _against_noise(context: CardContext, up: str, curves: list[tuple[Floats, Colour, str]]) -> Card:
    """Plot shares against the number of irrelevant features. A second curve is dashed."""
    complete, marks, sheet = _complete_rows(context.analysis.source), list[Mark](), []
    for index, (values, colour, name) in enumerate(curves):
        points = np.column_stack([np.arange(len(values)), 100 * values])
        marks += [
            Lines(points, colour, 2.2, dashed=index > 0),
            Markers(points[~np.isnan(values)], (Symbol(colour, 3.4, hollow=index > 0),)),
        ]
        sheet.append(plain(f"{'○' if index else '●'} {name}", colour))
    frame = context.plot_frame((-0.4, len(NOISE_FEATURES) - 0.6, -2, 100), 0.85)
    ticks = tuple((float(at), str(count)) for at, count in enumerate(NOISE_FEATURES) if at % 2 == 0)
    sheet += left_out_note(complete.left_out)
    if len(complete.y) > MOST_ROWS:
        sheet.append(plain(f"On {MOST_ROWS:,} of the rows.", "muted"))
    across = "irrelevant features added"
    numbers = [(f"{name} (%)", 100 * values) for values, _, name in curves]
    picture = replace(plot(frame, marks, across, up), ticks=ticks)
    return Card(sheet, picture, numbers=[(across, NOISE_FEATURES), *numbers])


def _curse(scene: Scene) -> NoiseEffects:
    _complete_rows(scene)
    return curse(scene.dataset, _reduction(scene), scene.spec)


def curse_of_dimensionality(context: CardContext) -> Card:
    scene = context.analysis.source
    found, title = _curse(scene), PROJECTIONS[_reduction(scene).method].title
    curves: list[tuple[Floats, Colour, str]] = [
        (found.errors, "ink", "Error on all features"),
        (found.reduced, "accent", f"Error on two {title} components"),
    ]
    return _against_noise(context, "held-out error (%)", curves)


def distance_contrast(context: CardContext) -> Card:
    contrast = _curse(context.analysis.source).contrast
    return _against_noise(
        context, "nearest ÷ farthest (%)", [(contrast, "ink", "Nearest ÷ farthest distance")]
    )
