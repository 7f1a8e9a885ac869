"""An analysis in words: scores, verdicts, and what a run came to."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats
from algorithms.basis import BASIS
from algorithms.models.abilities import HasNeighbours, HasProbabilities, LinearClassifier
from algorithms.models.base import Model
from algorithms.polynomial import rms
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.pipeline import Fitted
from gui.core.document.document import Scene

from .text import (
    Rich,
    Run,
    Sheet,
    TextTable,
    class_name,
    counted,
    larger,
    number,
    percent,
    plain,
    rich,
    vector,
)

_MOST_PAIRS = 6


def notice(analysis: Analysis) -> str:
    """Why there is no picture, or why it looks as it does."""
    if not any(map(analysis.scene.pane.shows, ("regions", "boundary"))):
        return ""
    if analysis.stopped:
        return stopped_sentence(analysis.stopped[-1])
    if analysis.elsewhere:
        return f"Fitted on {seen(analysis)}. No regions: points would contradict any painted here."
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


def stopped_sentence(title: str) -> str:
    return (
        f"{title} reached its limit of iterations before it converged, so this is not its answer."
    )


def convergence_note(fitted: Fitted) -> list[str]:
    """Return a sentence about a fit that has not converged, or none."""
    if fitted.core.stopped:
        return [stopped_sentence(fitted.core.title)]
    if fitted.stepwise and not fitted.stepwise.converged:
        return [f"{fitted.core.title} has not converged; these are the best weights seen."]
    return []


def seen(analysis: Analysis) -> str:
    assert analysis.elsewhere
    count = len(analysis.elsewhere.sample.columns)
    if analysis.source.fit_on == "components":
        return f"the first {counted(count, 'component')}"
    return f"all {count:,} features"


def scores(analysis: Analysis) -> dict[str, tuple[int, int]]:
    """The errors and the points, for the training rows and the test rows if there are any."""
    if analysis.wrong is None:
        return {}
    test = analysis.sample.test
    return {
        name: (int(np.count_nonzero(analysis.wrong & rows)), count)
        for name, rows in (("Training", ~test), ("Test", test))
        if (count := int(np.count_nonzero(rows)))
    }


def curve_errors(analysis: Analysis) -> dict[str, float]:
    if analysis.curve is None:
        return {}
    (x, y), test = analysis.sample.X.T, analysis.sample.test
    residuals, noise = analysis.curve.predict(x) - y, 1e-12 * np.abs(y).max()
    errors = {
        name: float(rms(residuals[rows]))
        for name, rows in (("Training", ~test), ("Test", test))
        if rows.any()
    }
    return {name: error * (error > noise) for name, error in errors.items()}


def score_sheet(analysis: Analysis) -> Sheet:
    sheet: list[Rich | TextTable] = []
    if analysis.scene.pane.shows("accuracy") and analysis.classifies:
        rows = [
            [
                plain(name, scale=1.15),
                plain(percent(count - errors, count), bold=True, scale=1.5),
                plain(f"{errors:,} of {count:,} wrong", "muted"),
            ]
            for name, (errors, count) in scores(analysis).items()
        ]
        sheet.append(
            TextTable(rows, "lrl") if rows else plain("Counting errors…", "muted", scale=1.5)
        )
    sheet += [plain(f"{name} has not converged", "alert", True) for name in analysis.stopped]
    if analysis.curve and analysis.scene.pane.shows("accuracy"):
        rows = [
            [
                plain(name, scale=1.15),
                plain(number(error), bold=True, scale=1.5),
                plain("RMS error", "muted"),
            ]
            for name, error in curve_errors(analysis).items()
        ]
        sheet.append(TextTable(rows, "lrl"))
    if analysis.elsewhere:
        run = analysis.elsewhere.fitted.stepwise
        caveat = ", with the best weights of a run that has not converged" * bool(
            run and not run.converged
        )
        sheet.append(plain(f"on {seen(analysis)}{caveat}. In this view:", "muted"))
    if analysis.bayes_error is not None:
        sheet.append(_bayes_error(analysis.bayes_error) + plain(" on new points", "muted"))
    if not analysis.scene.pane.fits_curve:
        sheet += verdict(analysis)
    if analysis.fitted and analysis.fitted.terms and (run := analysis.run):
        if run.converged or analysis.solvable:
            sheet.append(plain("✓ Separable with these terms", "good", True))
        elif analysis.solvable is not None:
            sheet.append(plain("✗ Not separable with these terms", "alert", True))
    return sheet


def verdict(analysis: Analysis) -> list[Rich]:
    apart, names = analysis.hulls.apart, analysis.scene.dataset.classes
    if len(apart) == 1:
        if all(apart.values()):
            return [plain("✓ Linearly separable", "good", True, 1.1)]
        return [plain("✗ Not linearly separable", "alert", True, 1.1)]
    if not apart:
        return []
    heading = f"{sum(apart.values())} of {len(apart)} pairs linearly separable"
    # More pairs than these would crowd the panels out; the Separability panel has them all.
    pairs = apart if len(apart) <= _MOST_PAIRS else {}
    rows = [pair_verdict(names, a, b, apart[a, b]) for a, b in pairs]
    return [plain(heading, "good" if all(apart.values()) else "alert", True), *rows]


def pair_verdict(names: Sequence[str], a: int, b: int, separable: bool) -> Rich:
    sign = plain("✓ ", "good", True) if separable else plain("✗ ", "alert", True)
    return sign + class_name(names, a) + plain("  and  ", "muted") + class_name(names, b)


def outcome(analysis: Analysis) -> Rich:
    """How a stepwise run ended, or how far it has come."""
    run = analysis.run
    assert run
    passes = counted(run.trace.passes, "pass", "passes")
    if run.converged:
        updates = counted(run.trace.updates, "update")
        return plain(f"Converged after {updates}", "good", True) + plain(f", in {passes}.")
    if not run.finished:
        return plain("Training… ", bold=True) + plain(
            f"pass {run.trace.passes:,} of {run.passes:,}."
        )
    if analysis.awaits_verdict:
        return plain("Not converged", bold=True) + plain(f" after {passes}. Finding out if it can…")
    if analysis.solvable:
        return plain("Separable, not there yet", "accent", True) + plain(f" after {passes}.")
    if analysis.fitted and analysis.fitted.terms:
        why = "no weights on these terms part the classes."
    elif len(analysis.hulls.apart) == 1:
        why = "the hulls meet, so no line parts the classes."
    elif all(analysis.hulls.apart.values()):
        why = "each pair is separable, but no one set of weights parts all the classes."
    else:
        why = "the hulls of some classes meet."
    return plain("Cannot converge", "alert", True) + plain(f": {why}")


def position(analysis: Analysis) -> str:
    """Which of a stepwise run's weights are on show."""
    run = analysis.run
    assert run
    if analysis.scene.step is None and run.finished and not run.converged:
        return f"Best weights seen: update {run.step:,} of {run.trace.updates:,}"
    return f"Update {run.step:,} of {run.trace.updates:,}"


def under_cursor(analysis: Analysis, point: Floats) -> Rich:
    fitted = analysis.fitted
    if analysis.curve:
        return plain(
            f"→  the curve is at {number(analysis.curve.predict(point[:1])[0], 4)}", "muted"
        )
    if fitted is None:
        return ()
    model, query = fitted.model, fitted.scaling.apply(point[None])
    detail: Rich = ()
    if isinstance(model, HasNeighbours):
        votes = model.poll(query).votes[0]
        tie = ", a tie" if np.count_nonzero(votes == votes.max()) > 1 else ""
        cast = counted(round(votes.sum()), "vote")
        detail = plain(f"  ({number(votes.max())} of {cast}{tie})", "muted")
    elif isinstance(fitted.core, HasProbabilities):
        chance = fitted.core.probabilities(fitted.lifted(query)).max()
        detail = plain(f"  (probability {chance:.2f})", "muted")
    elif (weights := fitted.weights) is not None and weights.ndim == 1:
        detail = rich(f"  ($f$ = {number(weights[:-1] @ point + weights[-1])})", "muted")
    name = class_name(analysis.scene.dataset.classes, fitted.predict(point[None])[0], bold=True)
    return plain("→  ", "muted") + name + detail


def title(analysis: Analysis, brief: bool = False) -> str:
    """What a figure shows. A brief one, for a narrow canvas, has its scores on a second line."""
    parts = [classifier_title(analysis.scene, analysis.model)]
    if analysis.elsewhere:
        parts[0] += f" on {seen(analysis)}"
    run = analysis.elsewhere.fitted.stepwise if analysis.elsewhere else None
    if analysis.stopped or (run and not run.converged):
        parts.append("not converged")
    if analysis.run and (analysis.scene.step is not None or not analysis.run.converged):
        is_best = brief and analysis.scene.step is None
        parts.append("best weights" if is_best else position(analysis).lower())
    if analysis.scene.pane.shows("accuracy"):
        parts += [
            f"{name.lower()}{'' if brief else ' accuracy'} {percent(count - errors, count)}"
            for name, (errors, count) in scores(analysis).items()
        ]
        parts += [f"{name.lower()} RMS {number(e)}" for name, e in curve_errors(analysis).items()]
    return f"{parts[0]}\n{' · '.join(parts[1:])}" if brief else " · ".join(parts)


def headline(analysis: Analysis) -> Rich:
    """The line under a slide's title: what the side panel and the timeline would have said."""
    pane, run = analysis.scene.pane, analysis.run
    is_in_sight = any(map(pane.shows, ("regions", "boundary", "accuracy")))
    parts = [plain(title(analysis), bold=True)] * is_in_sight
    if run and analysis.scene.step is None and run.finished and is_in_sight:
        parts.append(outcome(analysis)[:1])
    elif pane.shows("hulls") and not pane.fits_curve and analysis.hulls.apart:
        parts.append(larger(verdict(analysis)[0], 1))
    if analysis.bayes_error is not None and pane.shows("accuracy"):
        parts.append(_bayes_error(analysis.bayes_error))
    return tuple(item for part in parts for item in (Run("  ·  ", "muted"), *part))[1:]


def _bayes_error(error: float) -> Rich:
    return plain(f"Bayes error {number(100 * error, 2) if error >= 1e-4 else '< 0.01'}%", "good")


def classifier_title(scene: Scene, fitted: Model | None = None) -> str:
    """With the main setting, and the choices that are not the usual ones."""
    model, parts = fitted or scene.pane.new_model(), []
    for name, declared in model.parameters().items():
        value, words = model.settings_in_use()[name], declared.title.lower()
        if name == model.main_parameter():
            parts.append(f"{words} = {number(value) if isinstance(value, float) else value}")
        elif value != declared.default and declared.shown != "never" and model.uses(name):
            if isinstance(value, tuple):
                parts.append(f"{name.split('_')[-1]} {vector(value)}")
            elif isinstance(value, str):
                parts.append(f"{words} {value}")
    if scene.pane.terms != "linear":
        parts.append(BASIS.titles[BASIS.choices.index(scene.pane.terms)].lower())
    if scene.pane.standardises(scene.dataset):
        parts.append("standardised")
    return ", ".join([model.title, *parts])
