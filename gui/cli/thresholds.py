"""The options about the positive class and its threshold, and the measures that follow them."""

from argparse import Namespace
from typing import Any

from algorithms.errors import Refusal
from algorithms.models.scoring import has_probabilities
from gui.core.analysis.quality import Quality, positive_class
from gui.core.analysis.result import Fitted
from gui.core.document.numerals import parse_number
from gui.core.document.scene import Scene
from gui.core.document.threshold_edits import set_positive, set_threshold
from gui.core.io.datasets.table import listed


def with_threshold(scene: Scene, options: Namespace) -> Scene:
    """Return the scene with what --positive and --threshold ask for."""
    if options.positive is None and options.threshold is None:
        return scene
    data = scene.dataset
    known = sorted(set(data.y[data.is_training].tolist()))
    names = {data.classes[number]: number for number in known}
    if options.positive is not None:
        if options.positive not in names:
            raise Refusal(
                f"--positive: no training row has the class “{options.positive}”; "
                f"there are {listed(list(names))}."
            )
        scene = set_positive(scene, names[options.positive])
    if options.threshold is None or not known:
        return scene
    if len(known) > 2 and scene.pane.positive is None:
        raise Refusal("With more than two classes, --threshold needs --positive.")
    try:
        value = parse_number(options.threshold)
    except Refusal as error:
        raise Refusal(f"--threshold: {error}") from None
    return set_threshold(scene, positive_class(known, scene.pane.positive), value)


def measures(result: Fitted, chosen: int | None) -> dict[str, Any]:
    """Return the positive class's measures; with more classes and none chosen, their means."""
    quality, known = Quality.of(result, result.predicted), result.core.classes.tolist()
    positive = positive_class(known, chosen) if len(known) == 2 or chosen in known else None
    name = None if positive is None else result.sample.dataset.classes[positive]
    return {"positive": name, **quality.measures(positive), "auc": quality.auc(positive)}


def measures_line(facts: dict[str, Any], rows: str) -> str:
    titles = {"precision": "precision", "recall": "recall", "f1": "F1", "auc": "AUC"}
    values = ", ".join(
        f"{title} {'undefined' if facts[key] is None else format(facts[key], '.3f')}"
        for key, title in titles.items()
    )
    whose = "Means of the classes" if facts["positive"] is None else f"For {facts['positive']}"
    moved = f" at the threshold {facts['threshold']}" if "threshold" in facts else ""
    return f"{whose}{moved}, on the {rows} rows: {values}"


def threshold_notes(result: Fitted) -> list[str]:
    moved = result.threshold
    if moved and has_probabilities(result.core) and not 0 < moved.value <= 1:
        return ["The scores are probabilities, so this threshold puts all rows on one side."]
    return []
