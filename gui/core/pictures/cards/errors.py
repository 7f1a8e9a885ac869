"""How well the model generalises: its scores, and the error curve."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.errors import NoModel
from algorithms.polynomial import rms
from gui.core.analysis.error_curves import (
    ErrorCurve,
    error_curve,
    validation_error,
    validation_method,
)
from gui.core.analysis.generating import set_generator_setting
from gui.core.analysis.reduction import Inputs
from gui.core.analysis.resamples import RESAMPLES
from gui.core.analysis.sweeps import ErrorAxis, Sweep, sweep_of, sweeps_of
from gui.core.document import edits
from gui.core.document.feature_edits import set_fit_on

from ..layers.truth import bayes_error_of
from ..picture import Area, Label, Lines, Mark, Markers, Symbol
from ..plot_numbers import Numbers
from ..surface import corners
from ..text import Rich, TextTable, counted, number, plain
from .card import Card, CardAction, CardContext, CardType, left_out_note, plot

_FEWEST_TO_JUDGE = 8  # points; with fewer, a best range would be one point's luck
_TICK_WIDTH = 38  # pixels


def held_out(context: CardContext) -> Card:
    analysis, data = context.analysis, context.analysis.source.dataset
    pane, sheet = analysis.scene.pane, list[Rich | TextTable]()
    if analysis.classifies and pane.kind.learns:
        error = validation_error(inputs := Inputs.of(analysis.source), analysis.scene.spec)
        score = (
            "too few points, or no convergence"
            if np.isnan(error)
            else f"{number(100 * (1 - error))}%"
        )
        sheet.append(
            plain(f"{validation_method(inputs, analysis.scene.spec)} accuracy: ")
            + plain(score, bold=True)
        )
    used, tests = analysis.sample, int(data.test.sum())
    counts = f"{len(used.training.y):,} training and {int(used.test.sum()):,} test points."
    sheet += [plain(counts, "muted"), *left_out_note(used.left_out)]
    offers = []
    if analysis.fitted and len(data.features) > 2:
        sheet.append(plain(f"The fit sees two axes of {len(data.features):,} features.", "muted"))
        offers.append(CardAction("Fit all features", partial(set_fit_on, fit_on="all"), True))
    if data.recipe:
        more = partial(set_generator_setting, name="test_size", value=max(2 * tests, 200))
        offers.append(CardAction("More test points" if tests else "Fresh test points", more, True))
    elif not tests:
        split = partial(edits.split, share=0.3, seed=0)
        offers.append(CardAction("Hold out 30%", split, holds_out=True))
    if analysis.result and not analysis.sees_more and pane.kind.learns:
        offers.append(CardAction("Resample", edits.resample))
    if context.scene.overlays.resample is not None:
        offers.append(CardAction("Hide", partial(edits.set_overlays, resample=None)))
        origin = "fresh samples" if data.recipe else "resamples, drawn with replacement"
        sheet.append(plain(f"The thin lines are the fits to {RESAMPLES} {origin}.", "accent"))
    return Card(sheet, offers=offers)


def complexity(context: CardContext) -> Card:
    scene = context.analysis.source
    points = len(context.analysis.sample.training.y)
    if (sweep := sweep_of(scene, points, context.analysis.model)) is None:
        return Card([plain(f"{scene.pane.kind.title} has no setting for its complexity.", "muted")])
    try:
        card = curve_card(context, sweep, error_curve(scene, sweep))
    except NoModel as problem:  # another setting may still have a curve
        card = Card([plain(str(problem), "muted")])
    offers = [
        CardAction(other.title, partial(edits.set_state, kind=ErrorAxis, setting=name))
        for name, other in sweeps_of(scene, points, context.analysis.model).items()
        if other.title != sweep.title
    ]
    hint = f"{card.hint} Plot against:".strip()
    return replace(card, offers=offers, hint=hint) if offers else card


def curve_card(context: CardContext, sweep: Sweep, curve: ErrorCurve) -> Card:
    scene, sample = context.analysis.source, context.analysis.sample
    at, is_curve = curve.best[0], not scene.pane.has_classes
    unit, ending, measure = (1, "", "RMS error") if is_curve else (100, "%", "error (%)")
    # A wild polynomial's error would flatten all the others.
    top = unit * max(np.nanmax([*curve.held_out, *curve.training]), 0 if is_curve else 0.02)
    if is_curve:
        top = min(top, 2.5 * float(rms(sample.X[:, 1] - sample.X[:, 1].mean())))
    top = top or 1
    frame = context.plot_frame((-0.6, len(sweep.values) - 0.4, -0.03 * top, 1.3 * top), 0.8)
    marks = _curves(curve, sweep, unit, frame.extent[3])
    if len(sample.y) >= _FEWEST_TO_JUDGE:
        marks += _ranges(curve, frame.extent, frame.width, sweep.is_ordered)
    if (bayes_error := bayes_error_of(context.analysis)) is not None:
        level = unit * bayes_error
        marks.append(
            Lines(np.array([[-1, level], [len(sweep.values), level]]), "good", 1.5, dashed=True)
        )
    every = math.ceil(len(sweep.values) * _TICK_WIDTH / int(frame.width))
    ticks = tuple(
        (float(i), _text(sweep.values[i])) for i in range(len(sweep.values) - 1, -1, -every)
    )
    picture = plot(
        frame,
        marks,
        f"{sweep.title}  (more complex →)" if sweep.is_ordered else sweep.title,
        measure,
    )

    def pick(place: Floats) -> CardAction:
        value = sweep.values[int(np.clip(round(place[0]), 0, len(sweep.values) - 1))]
        return CardAction(f"Set {sweep.title}", lambda scene: sweep.apply(scene, value), True)

    ties, where = int(np.sum(curve.held_out == curve.held_out[at])), "The same everywhere"
    if ties < len(sweep.values):
        where = f"Least at {sweep.title} = {_text(sweep.values[at])}"
        where += f" and {counted(ties - 1, 'other')}" if ties > 1 else ""
    is_test = sample.test.any()
    name = plain("● Test" if is_test else "● Validation", "alert", True)
    if not is_test:
        name += plain(f" ({curve.method.lower()})", "alert", scale=0.85)
    sheet = [
        plain("● Training   ", "muted", True) + name,
        plain(f"{where}: {number(unit * curve.held_out[at])}{ending}."),
    ]
    if is_test:
        sheet.append(plain("A setting chosen here needs fresh test points for its score.", "muted"))
    if np.isnan([curve.training, curve.held_out]).any():
        sheet.append(
            plain("A gap is a setting with no model, or one that did not converge.", "muted")
        )
    if sweep.now in sweep.values:
        sheet[1] += plain(f"  Now\N{NO-BREAK SPACE}{_text(sweep.now)}.", "accent", True)
    if bayes_error is not None:
        sheet[0] += plain("   ╌ Bayes", "good", True)
    numbers: Numbers = [
        (sweep.title, [1.0 if value == "linear" else float(value) for value in sweep.values]),
        (f"training {measure}", unit * curve.training),
        (f"{curve.method.lower()} {measure}", unit * curve.held_out),
    ]
    hint = f"Click to set {sweep.title}."
    return Card(sheet, replace(picture, ticks=ticks), hint=hint, pick=pick, numbers=numbers)


def _text(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).replace("linear", "1")


def _ranges(
    curve: ErrorCurve, extent: tuple[float, ...], width: float, is_ordered: bool
) -> list[Mark]:
    (x0, x1, y0, y1), (_, first, last) = extent, curve.best
    marks: list[Mark] = [Area(corners(first - 0.5, last + 0.5, y0, y1), "good", 0.13)]
    if is_ordered and np.any(curve.held_out[:first] >= 0):
        marks.append(
            Label(np.array([x0, y1]), plain("underfits", "muted", scale=0.85), (0, 0), boxed=True)
        )
    if is_ordered and np.any(curve.held_out[last + 1 :] >= 0):
        marks.append(
            Label(np.array([x1, y1]), plain("overfits", "muted", scale=0.85), (1, 0), boxed=True)
        )
    middle = (first + last) / 2
    is_clear = 75 < (middle - x0) / (x1 - x0) * width < width - 70
    text = plain("best", "good", True, 0.85)
    return [*marks, Label(np.array([middle, y1]), text, (0.5, 0), (0, 0 if is_clear else 18), True)]


def _curves(curve: ErrorCurve, sweep: Sweep, unit: float, top: float) -> list[Mark]:
    marks: list[Mark] = []
    if not _text(sweep.now).isalpha():  # a word, such as squares or None, has no place on the axis
        values, now = (np.array(list(map(_text, it)), float) for it in (sweep.values, [sweep.now]))
        at = np.interp(now[0], np.sort(values), np.argsort(values), np.nan, np.nan)
        marks.append(Lines(np.array([[at, -top], [at, top]]), "accent", 2))
    for errors, symbol in (
        (curve.training, Symbol("muted", 2.6)),
        (curve.held_out, Symbol("alert", 2.6)),
    ):
        points = np.column_stack([np.arange(len(errors)), np.minimum(unit * errors, 20 * top)])
        marks += [Lines(points, symbol.colour, 1.8), Markers(points[~np.isnan(errors)], (symbol,))]
    return marks


ERROR_CURVE = CardType(
    "The error curve", complexity, lambda it: it.result is not None, slow=True, state=ErrorAxis
)
