"""The sentence on the canvas that says why there is no picture, or why it looks as it does."""

from algorithms.models.linear import LinearClassifier
from gui.core.analysis.analysis import Analysis
from gui.core.document.slice_position import SlicePosition

from .layers.regions import BOUNDARY, REGIONS
from .summary import features_in_words, stopped_sentence
from .text import number, shortened


def notice(analysis: Analysis) -> str:
    """Return a sentence on why there is no picture, or why it looks as it does."""
    if not (REGIONS.is_on(analysis.scene) or BOUNDARY.is_on(analysis.scene)):
        return ""
    if analysis.stopped:
        return stopped_sentence(analysis.stopped[-1])
    if analysis.sees_more:
        return f"A slice through {features_in_words(analysis)}{_held(analysis)}."
    if analysis.fitted is None:
        return analysis.problem if len(analysis.scene.dataset) else ""
    model, region_image = analysis.fitted.core, analysis.region_image
    if isinstance(model, LinearClassifier) and not model.discriminants[:, :-1].any():
        return f"No line{' yet' if analysis.run else ''}: the weight vector is zero."
    if sentence := model.remark() or analysis.problem:
        return sentence
    if (
        region_image
        and region_image.exact
        and region_image.boundary is not None
        and not len(region_image.boundary)
    ):
        return "No boundary in sight: one class wins all of this view."
    return ""


def _held(analysis: Analysis) -> str:
    """Return the words for where the features that are not on the axes stand."""
    scene, position = analysis.source, analysis.source.state(SlicePosition)
    if scene.view.reduction:
        return ", in the plane of these two components"
    hidden = set(scene.dataset.features) - set(scene.axis_names)
    is_row = position.row is not None and position.row < len(scene.dataset)
    rest = f"as in row {(position.row or 0) + 1:,}" if is_row else "at their medians"
    levels = {scene.dataset.features[at] for it in scene.dataset.categories for at in it.columns}
    moved = [
        shortened(name) if name in levels else f"{shortened(name, 20)} = {number(value)}"
        for name, value in position.values
        if name in hidden and (value or name not in levels)
    ]
    if len(moved) > 3:
        moved[2:] = [f"{len(moved) - 2} more set by hand"]
    if len(hidden - dict(position.values).keys()):
        moved.append(f"the others {rest}")
    return ": " + ", ".join(moved) if moved else ""
