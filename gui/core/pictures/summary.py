"""An analysis in words: scores, verdicts, and what a run came to."""

from collections.abc import Sequence

import numpy as np

from algorithms.models.training_run import Ending
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.held_out import CROSS_VALIDATED, HeldOut, majority
from gui.core.analysis.result import Fitted, Result

from .layers.hulls import HULLS
from .layers.readouts import ACCURACY
from .layers.regions import BOUNDARY, REGIONS
from .layers.table_checks import CROSS_VALIDATION, DOMINANCE
from .layers.truth import bayes_error_of
from .text import (
    Rich,
    Run,
    Sheet,
    TextTable,
    class_name,
    counted,
    exact_number,
    larger,
    number,
    percent,
    plain,
    shortened,
)
from .titles import classifier_title

_MOST_PAIRS = 6


def stopped_sentence(title: str) -> str:
    return (
        f"{title} reached its limit of iterations before it converged, so this is not its answer."
    )


def convergence_note(fitted: Result) -> list[str]:
    """Return a sentence about a fit that has not converged, or none."""
    if fitted.core.stopped:
        return [stopped_sentence(fitted.core.title)]
    if fitted.run and fitted.run.ending == Ending.LIMIT:
        return [f"{fitted.core.title} has not converged; these are the best weights seen."]
    if _has_diverged(fitted):
        return [f"{fitted.core.title} diverged; lower the rate."]
    return []


def features_in_words(analysis: Analysis) -> str:
    assert analysis.result
    count = len(analysis.result.sample.columns)
    if analysis.source.fit_on == "components":
        return f"the first {counted(count, 'component')}"
    return f"all {analysis.source.dataset.feature_count:,} features"


def scores(analysis: Analysis) -> dict[str, tuple[int, int]]:
    """Return the errors and the points, of the training rows and of any held-out rows."""
    if analysis.wrong is None:
        return {}
    test = analysis.sample.test
    found = {
        name: (int(np.count_nonzero(analysis.wrong & rows)), count)
        for name, rows in (("Training", ~test), ("Test", test))
        if (count := int(np.count_nonzero(rows)))
    }
    if isinstance(validated := analysis.computed.get(CROSS_VALIDATION), HeldOut):
        right, count = validated.score
        found[CROSS_VALIDATED] = count - right, count
    return found


def curve_errors(analysis: Analysis) -> dict[str, float]:
    if analysis.curve is None:
        return {}
    sample = analysis.sample
    noise = 1e-12 * np.abs(sample.X[:, 1]).max()
    errors = {
        name: analysis.curve.loss(sample.where(rows)) ** 0.5
        for name, rows in (("Training", ~sample.test), ("Test", sample.test))
        if rows.any()
    }
    return {name: error if error > noise else 0 for name, error in errors.items()}


def score_sheet(analysis: Analysis) -> Sheet:
    sheet: list[Rich | TextTable] = []
    if ACCURACY.is_on(analysis.scene) and analysis.result:
        cells = [
            (name, percent(count - errors, count), f"{errors:,} of {count:,} wrong")
            for name, (errors, count) in scores(analysis).items()
        ]
        is_validated = CROSS_VALIDATION.is_shown(analysis.scene)
        if cells and is_validated and CROSS_VALIDATION not in analysis.computed:
            cells.append((CROSS_VALIDATED, "…", "cross-validating"))
        cells += [(name, number(e), "RMS error") for name, e in curve_errors(analysis).items()]
        rows = [
            [plain(name, scale=1.15), plain(score, bold=True, scale=1.5), plain(detail, "muted")]
            for name, score, detail in cells
        ]
        sheet.append(
            TextTable(rows, "lrl") if rows else plain("Counting errors…", "muted", scale=1.5)
        )
        if analysis.classifies and analysis.scene.dataset.is_table:
            sheet += _beside_scores(analysis)
    sheet += [plain(f"{name} has not converged", "alert", True) for name in analysis.stopped]
    if _has_diverged(analysis.result):
        sheet.append(plain(f"{analysis.model.title} diverged", "alert", True))
    if analysis.sees_more:
        caveat = ", with the best weights of a run that has not converged"
        words = (
            f"Fitted on {features_in_words(analysis)}{caveat if _hit_its_limit(analysis) else ''}."
        )
        sheet.append(plain(f"{words} In this view:", "muted"))
    if bayes := _bayes_error(analysis):
        sheet.append(bayes + plain(" on new points", "muted"))
    if analysis.scene.pane.has_classes:
        sheet += verdict(analysis)
    run = analysis.run
    if run and run.needs_separable_points and analysis.scene.pane.terms != "linear":
        if run.ending == Ending.CONVERGED or analysis.solvable:
            sheet.append(plain("✓ Separable with these terms", "good", True))
        elif analysis.solvable is not None:
            sheet.append(plain("✗ Not separable with these terms", "alert", True))
    if found := analysis.computed.get(DOMINANCE):
        share = percent(min(round(1000 * found.share), 999), 1000)
        words = f"“{shortened(found.feature, 24)}” has {share} of the variance, so it decides"
        sheet.append(plain(f"{words} nearly all of a distance.", "accent"))
    return sheet


def _beside_scores(analysis: Analysis) -> list[Rich]:
    """Return the lines that put a table's scores in proportion."""
    (commonest, count, rows), scene = majority(analysis.sample), analysis.source
    name = shortened(scene.dataset.classes[commonest], 14)
    lines = [f"Majority class ({name}): {percent(count, rows)}"]
    validated = analysis.computed.get(CROSS_VALIDATION)
    if isinstance(validated, str):
        lines.append(f"No held-out score. {validated}")
    elif validated:
        if validated.stopped and not analysis.stopped:
            lines.append("The fit to a fold has not converged.")
        is_picked = scene.fit_on == "axes" and not scene.view.reduction
        if validated.are_features_chosen:
            lines.append("Each fold chooses its own axes.")
        elif is_picked and len(scene.dataset.numeric_columns) > max(rows / 2, 2):
            lines.append("The best two of so many features may score well by luck.")
    return [plain(line, "muted") for line in lines]


def _has_diverged(result: Result | None) -> bool:
    return bool(result and result.run and result.run.ending == Ending.DIVERGED)


def _hit_its_limit(analysis: Analysis) -> bool:
    run = analysis.result.run if analysis.result else None
    return run is not None and run.ending == Ending.LIMIT


def verdict(analysis: Analysis) -> list[Rich]:
    apart, names = analysis.hulls.apart, analysis.scene.dataset.classes
    is_table = analysis.scene.dataset.is_table  # whose classes are expected to overlap
    if len(apart) == 1:
        if all(apart.values()):
            return [plain("✓ Linearly separable", "good", True, 1.1)]
        if is_table:
            return [plain("Not linearly separable", "muted")]
        return [plain("✗ Not linearly separable", "alert", True, 1.1)]
    if not apart:
        return []
    heading = f"{sum(apart.values())} of {len(apart)} pairs linearly separable"
    if is_table and not all(apart.values()):
        return [plain(heading, "muted")]
    # More pairs than these would crowd the panels out; the Separability panel has them all.
    pairs = apart if len(apart) <= _MOST_PAIRS else {}
    rows = [pair_verdict(names, a, b, apart[a, b]) for a, b in pairs]
    return [plain(heading, "good" if all(apart.values()) else "alert", True), *rows]


def pair_verdict(names: Sequence[str], a: int, b: int, separable: bool) -> Rich:
    sign = plain("✓ ", "good", True) if separable else plain("✗ ", "alert", True)
    return sign + class_name(names, a) + plain("  and  ", "muted") + class_name(names, b)


def outcome(analysis: Analysis) -> Rich:
    """Return how a training run ended, or how far it has come."""
    run = analysis.run
    assert run
    steps = counted(run.length, run.step_name)
    if run.ending == Ending.RUNNING:
        return plain("Training… ", bold=True) + plain(f"{run.progress}.")
    if run.ending == Ending.FINISHED:
        return plain(f"Finished after {steps}", bold=True) + plain(".")
    if run.ending == Ending.CONVERGED:
        return plain(f"Converged after {steps}", "good", True) + plain(f", in {run.progress}.")
    if run.ending == Ending.DIVERGED:
        return plain(f"Diverged after {steps}", "alert", True) + plain(": lower the rate.")
    if analysis.solvable is None:
        waiting = " Finding out if it can…" if analysis.awaits_verdict else ""
        return plain("Not converged", bold=True) + plain(f" after {run.progress}.{waiting}")
    if analysis.solvable:
        return plain("Separable, not there yet", "accent", True) + plain(f" after {run.progress}.")
    if analysis.fitted and analysis.fitted.terms:
        why = "no weights on these terms part the classes."
    elif len(analysis.hulls.apart) == 1:
        why = "the hulls meet, so no line separates the classes."
    elif all(analysis.hulls.apart.values()):
        why = "each pair is separable, but no one set of weights separates all the classes."
    else:
        why = "the hulls of some classes meet."
    return plain("Cannot converge", "alert", True) + plain(f": {why}")


def position(analysis: Analysis) -> str:
    """Return which step of a training run is on show."""
    run = analysis.run
    assert run
    words = f"{run.step_name} {analysis.position:,}"
    if not analysis.scene.hides_ending:
        words += f" of {run.length:,}"
    is_best = analysis.scene.step is None and run.ending == Ending.LIMIT
    return f"Best weights seen: {words}" if is_best else words.capitalize()


def title(analysis: Analysis, brief: bool = False) -> str:
    """Return a figure's title. A brief one has its scores on a second line."""
    parts = [classifier_title(analysis.scene, analysis.model)]
    if analysis.sees_more:
        parts[0] += f" on {features_in_words(analysis)}"
    if isinstance(analysis.result, Fitted) and (moved := analysis.result.threshold):
        name = shortened(analysis.scene.dataset.classes[moved.positive], 16)
        parts[0] += f", threshold {exact_number(moved.value)} for {name}"
    if analysis.stopped or (analysis.sees_more and _hit_its_limit(analysis)):
        parts.append("not converged")
    if _has_diverged(analysis.result) and analysis.scene.step is None:
        parts.append("diverged")
    if run := analysis.run:
        if brief and analysis.scene.step is None and _hit_its_limit(analysis):
            parts.append("best weights")
        elif analysis.scene.step is not None or run.ending in (Ending.RUNNING, Ending.LIMIT):
            parts.append(position(analysis).lower())
    if ACCURACY.is_on(analysis.scene):
        parts += [
            f"{name.lower()}{'' if brief else ' accuracy'} {percent(count - errors, count)}"
            for name, (errors, count) in scores(analysis).items()
        ]
        parts += [f"{name.lower()} RMS {number(e)}" for name, e in curve_errors(analysis).items()]
    return f"{parts[0]}\n{' · '.join(parts[1:])}" if brief else " · ".join(parts)


def headline(analysis: Analysis) -> Rich:
    """Return the line under a slide's title: the scores, the verdict or the run's ending."""
    scene, run, parts = analysis.scene, analysis.run, []
    is_in_sight = any(layer.is_on(scene) for layer in (REGIONS, BOUNDARY, ACCURACY))
    if is_in_sight:
        parts.append(plain(title(analysis), bold=True))
    if run and scene.step is None and run.finished and is_in_sight:
        parts.append(outcome(analysis)[:1])
    elif HULLS.is_shown(scene) and analysis.hulls.apart:
        parts.append(larger(verdict(analysis)[0], 1))
    if ACCURACY.is_on(scene) and (bayes := _bayes_error(analysis)):
        parts.append(bayes)
    return tuple(item for part in parts for item in (Run("  ·  ", "muted"), *part))[1:]


def _bayes_error(analysis: Analysis) -> Rich:
    if (error := bayes_error_of(analysis)) is None:
        return ()
    if error < 1e-4:
        return plain("Bayes error < 0.01%", "good")
    share = number(100 * error, 2)
    return plain(f"Bayes error {share}% (accuracy {100 - float(share):g}%)", "good")
