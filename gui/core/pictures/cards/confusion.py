"""The confusion matrix: the points by true class and by prediction."""

from functools import partial

import numpy as np

from algorithms.arrays import Floats, Indices
from gui.core.analysis.held_out import FOLDS, HeldOut, held_out, is_confusion_cross_validated
from gui.core.analysis.quality import Quality, positive_class
from gui.core.analysis.reduction import Inputs
from gui.core.analysis.result import Fitted
from gui.core.document import edits

from ..picture import Area, Label, Lines, Mark
from ..surface import corners
from ..text import Sheet, Swatch, TextTable, class_name, plain
from .card import Card, CardAction, CardContext, diagram

_MOST_CLASSES = 12
_NAME_WIDTH = 110  # pixels


def confusion_matrix(context: CardContext) -> Card:
    analysis, sample = context.analysis, context.analysis.sample
    if analysis.predicted is None:
        return Card([plain("Counting errors…", "muted")])
    is_test, answers = bool(sample.test.any()), analysis.predicted
    note = f"The {'test' if is_test else 'training'} points, by true class and by prediction."
    if is_confusion_cross_validated(analysis.source):
        found = held_out(Inputs.of(analysis.source), analysis.source.spec)
        if isinstance(found, HeldOut):
            answers = found.predicted
            note = f"By true class and by held-out prediction, in {FOLDS}-fold cross-validation."
    table, classes = sample.confusion(answers, is_test), sample.classes[:_MOST_CLASSES].tolist()
    count = len(classes)
    positive = _positive(context)
    names_cells = count == 2 and context.scene.panel.name == "threshold"
    cell = min((context.width - _NAME_WIDTH) / count, 100 if names_cells else 70)
    height = (count + 1) * (36 if names_cells else 26)
    scale = min(cell / 8.5 / len(str(table.max())), 1)  # so that the longest count fits
    frame = context.diagram_frame(
        (-_NAME_WIDTH / cell, (context.width - _NAME_WIDTH) / cell, -count, 1),
        height / context.width,
    )
    marks: list[Mark] = [Label(np.array([-0.1, 0.5]), plain("predicted:", "muted"), (1, 0.5))]
    for row, true in enumerate(classes):
        name = class_name(context.names, true, most=12)
        marks.append(Label(np.array([frame.extent[0], -row - 0.5]), name, (0, 0.5)))
        heading = class_name(context.names, true, most=10) if names_cells else (Swatch(true),)
        marks.append(Label(np.array([row + 0.5, 0.5]), heading))
        for column, predicted in enumerate(classes):
            box = corners(column + 0.03, column + 0.97, -row - 0.95, -row - 0.05)
            found = table[true, predicted]
            depth = 0.05 + 0.5 * float(np.sqrt(found / max(table[true].sum(), 1)))
            marks.append(
                Area(box, "good" if row == column else "alert" if found else "muted", depth)
            )
            if context.scene.overlays.highlight == (true, predicted):
                marks.append(Lines(box, "accent", 3))
            text = plain(str(found), bold=bool(found), scale=scale)
            if names_cells:
                text = plain(f"{'FT'[row == column]}{'NP'[predicted == positive]}  ") + text
            marks.append(Label(box[:4].mean(axis=0), text))

    def highlight(place: Floats) -> CardAction:
        column, row = int(np.floor(place[0])), int(np.floor(-place[1]))
        is_inside = 0 <= row < count and 0 <= column < count
        clicked = (classes[row], classes[column]) if is_inside else None
        chosen = None if clicked == context.scene.overlays.highlight else clicked
        return CardAction("", partial(edits.set_overlays, highlight=chosen))

    if count < len(sample.classes):
        note += f" These are the first {count} classes."
    return Card(
        [plain(note, "muted"), *_measures(context, answers)],
        diagram(frame, marks),
        hint="Click a cell to find its points.",
        pick=highlight,
        drags=False,
    )


def _positive(context: CardContext) -> int:
    fitted = context.analysis.result
    assert isinstance(fitted, Fitted)
    return positive_class(fitted.core.classes.tolist(), context.analysis.scene.pane.positive)


def _measures(context: CardContext, predicted: Indices) -> Sheet:
    """Return the positive class's precision, recall and F1, worked out from the counts."""
    fitted = context.analysis.result
    assert isinstance(fitted, Fitted)
    quality, known = Quality.of(fitted, predicted), fitted.core.classes.tolist()
    positive = _positive(context)
    found, own = quality.outcomes(positive), quality.measures(positive)
    hits, alarms, misses = found.true_positives, found.false_positives, found.false_negatives
    sums = {
        "precision": f"{hits:,} of {hits + alarms:,}",
        "recall": f"{hits:,} of {hits + misses:,}",
        "f1": "",
    }
    rows = [
        [plain(name.capitalize()), plain(_share(own[name]), bold=True), plain(worked, "muted")]
        for name, worked in sums.items()
    ]
    heading = class_name(context.names, positive, most=18) + plain(" as positive:", "muted")
    sheet: Sheet = [heading, TextTable(rows, "lrl")]
    if len(known) == 2:
        return sheet
    means = "precision {}, recall {}, F1 {}".format(*map(_share, quality.measures(None).values()))
    return [*sheet, plain(f"Means of the classes: {means}.", "muted")]


def _share(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"
