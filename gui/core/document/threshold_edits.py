"""Changes to the positive class and to its threshold."""

from algorithms.arrays import LARGEST_VALUE
from algorithms.errors import Refusal
from algorithms.models.scoring import has_scores

from .edits import with_pane
from .scene import Scene


def set_positive(scene: Scene, positive: int) -> Scene:
    """Choose the positive class. The threshold was another class's, so the model's own returns."""
    if positive == scene.pane.positive:
        return scene
    return with_pane(scene, positive=positive, threshold=None)


def set_threshold(scene: Scene, positive: int, threshold: float) -> Scene:
    if not has_scores(scene.pane.kind):
        raise Refusal(f"{scene.pane.kind.title} has no scores, so it has no threshold to move.")
    if not abs(threshold) <= LARGEST_VALUE:
        raise Refusal(f"A threshold must be a number within ±{LARGEST_VALUE:g}.")
    if (scene.pane.positive, scene.pane.threshold) == (positive, threshold):
        return scene
    return with_pane(scene, positive=positive, threshold=threshold)


def reset_threshold(scene: Scene) -> Scene:
    return with_pane(scene, threshold=None)
