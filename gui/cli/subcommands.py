"""What each command does, through the same code as the window.

A Refusal is for the user, and so are the `options.notes` of a command that succeeds.
"""

import json
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from algorithms.errors import Refusal
from algorithms.user_code.script import split_id
from gui.core.analysis import generating
from gui.core.analysis.held_out import HeldOut, cross_validate
from gui.core.analysis.pipeline import fit_classifier
from gui.core.analysis.reduction import Inputs
from gui.core.analysis.result import Fitted
from gui.core.analysis.sample import Sample
from gui.core.document.dataset import Dataset
from gui.core.document.document import Document
from gui.core.document.pane import Pane
from gui.core.document.scene import Scene
from gui.core.io import blab
from gui.core.io.datasets import write_dataset
from gui.core.io.disk import protect_inputs
from gui.core.io.model_json import model_numbers, write_model
from gui.core.pictures.summary import convergence_note
from gui.core.pictures.text import counted, percent

from .options import read, recipe_of
from .thresholds import measures, measures_line, threshold_notes


def check_outputs(options: Namespace, *further: Path) -> None:
    """Refuse a command whose output, or any further one, is a file that the command reads."""
    own_code = split_id(getattr(options, "classifier", None) or "")
    inputs = (
        options.file,
        options.test,
        options.labels,
        options.test_labels,
        own_code and own_code[0],
    )
    protect_inputs(filter(None, inputs), filter(None, (options.output, *further)))


def info(options: Namespace) -> None:
    data, _ = read(options)
    account = options.account
    options.notes = [note for note in options.notes if note not in account.column_notes]
    facts: dict[str, Any] = {
        "rows": len(data),
        "label": data.label,
        **data.described_columns(range(len(data.features))),
        "classes": dict(zip(data.classes, data.class_sizes().tolist(), strict=True)),
        "missing": data.gaps(),
        "split": account.split,
        "unused": account.unused,
    }
    if len(data.unlabelled):
        facts["unlabelled"] = len(data.unlabelled)
    if options.json:
        print(json.dumps(facts))
        return
    facts["features"] = ", ".join(facts["features"])
    levels = (f"{name} ({', '.join(levels)})" for name, levels in facts["categories"].items())
    facts["categories"] = "; ".join(levels)
    facts["classes"] = ", ".join(f"{name} ({n:,})" for name, n in facts["classes"].items())
    facts["split"] = (
        account.split and f"{account.split} ({counted(int(data.test.sum()), 'test row')})"
    )
    reasons = (f"{', '.join(names)} ({reason})" for reason, names in account.by_reason().items())
    facts["unused"] = f"\n{'':<12}".join(reasons)
    for name, value in facts.items():
        if value not in ("", None):
            print(f"{name + ':':<9} {value}")


def evaluate(options: Namespace) -> None:
    data, document = read(options)
    pane = document.scene.pane
    if not pane.has_classes:
        raise Refusal(
            "evaluate counts a classifier's errors; figure shows a fitted curve with its own."
        )
    result = _evaluated(data, pane, options)
    is_as_saved = blab.is_blab(options.file) and not (options.features or options.project)
    if is_as_saved and document.scene.fit_on != "all" and len(data.features) > 2:
        fitted = "components" if document.scene.view.reduction else "two axes"
        options.notes.append(
            f"This fit uses all {data.feature_count:,} features, while the window fits only the "
            f"file's {fitted}. Choose others with --features or --project."
        )
    facts = model_numbers(result)
    lines = []
    for name, title, is_test in (("train", "Training", False), ("test", "Test", True)):
        table = result.sample.confusion(result.predicted, is_test)
        rows, right = int(table.sum()), int(table.trace())
        facts |= {f"{name}_rows": rows, f"{name}_errors": rows - right}
        if rows:
            facts["confusion"] = table.tolist()
            lines.append(_score_line(title, right, rows))
            scored = title.lower()
    if options.folds is not None:
        inputs = Inputs.of(document.scene) if options.project else Inputs.on_all_features(data)
        found = _cross_validated(inputs, result, options)
        right, rows = found.score
        facts |= {"cv_folds": options.folds, "cv_errors": rows - right}
        facts["cv_confusion"] = found.sample.confusion(found.predicted, test=False).tolist()
        lines.insert(1, _score_line(f"{options.folds}-fold cross-validation", right, rows))
    facts |= {"confusion_classes": data.classes, "left_out": result.sample.left_out}
    facts |= measures(result, pane.positive)
    if options.output:
        write_model(result, options.output)
    if options.json:
        print(json.dumps(facts))
        return
    lines += [
        f"{name.capitalize()}: {facts[name]}" for name in ("weights", "converged") if name in facts
    ]
    lines.append(f"Confusion on the {scored} rows (true class down, predicted across):")
    width = max(map(len, data.classes))
    for name, counts in zip(data.classes, facts["confusion"], strict=True):
        lines.append(f"  {name:<{width}}" + "".join(f"{count:>8}" for count in counts))
    print("\n".join([*lines, measures_line(facts, scored)]))


def _score_line(title: str, right: int, rows: int) -> str:
    return f"{title}: {rows - right:,} of {rows:,} wrong, {percent(right, rows)} right"


def _cross_validated(inputs: Inputs, result: Fitted, options: Namespace) -> HeldOut:
    rows = len(result.sample.training.y)
    if not 2 <= options.folds <= rows:
        raise Refusal(f"--folds must be from 2 to {rows:,}, the number of training rows.")
    found = cross_validate(inputs, result.spec, options.folds)
    if found.stopped:
        options.notes.append("The fit to a fold reached its limit of iterations.")
    return found


def convert(options: Namespace) -> None:
    data, document = read(options)
    if blab.is_blab(options.output):
        blab.save_document(document, options.output)
        return
    predictions = None
    if options.predictions:
        predictions = _evaluated(data, document.scene.pane, options).for_every_row()
    write_dataset(data, options.output, predictions)


def generate(options: Namespace) -> None:
    data = generating.generated(recipe_of(options))
    if blab.is_blab(options.output):
        scene = replace(generating.generate(Scene(), options.generator), dataset=data)
        blab.save_document(Document((scene,)), options.output)
    else:
        write_dataset(data, options.output)


def _evaluated(data: Dataset, pane: Pane, options: Namespace) -> Fitted:
    sample = Sample.of(data, range(len(data.features)))
    note_left_out(sample, options)
    result = fit_classifier(sample, pane.spec(data))
    options.notes += convergence_note(result)
    note_warnings(result, options)
    return result


def note_warnings(result: Fitted, options: Namespace) -> None:
    options.notes += threshold_notes(result)
    if result.core.is_external and (remark := result.core.remark()):
        options.notes.append(remark)


def note_left_out(sample: Sample, options: Namespace) -> None:
    if sample.left_out:
        rows = counted(sample.left_out, "row")
        options.notes.append(f"Left out {rows} with a missing value; --fill-gaps would keep them.")
