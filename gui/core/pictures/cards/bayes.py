"""Bayes' rule worked out at the probe, and the Gaussians that it uses."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.classifiers.naive_bayes import NaiveBayes
from algorithms.models.bayes_rule import GaussianClassifier
from gui.core.analysis.result import Fitted

from ..layers.gaussians import class_gaussians
from ..picture import Area, Lines, Mark, Markers, Picture, Symbol
from ..plot_numbers import Numbers
from ..text import (
    Rich,
    Swatch,
    TextTable,
    class_name,
    column_titles,
    maths,
    matrix,
    number,
    plain,
    rich,
)
from .card import Card, CardContext, CardType, core_is, plot, threshold_note
from .probe import at_probe, probe_offers

_MOST_CLASSES = 8


def _model(fitted: Fitted) -> GaussianClassifier:
    assert isinstance(fitted.core, GaussianClassifier)
    return fitted.core


def _log_densities(fitted: Fitted, Q: Floats) -> Floats:
    """Return log p(x | c) in the axes' units, as queries × classes."""
    found = _model(fitted).log_densities(fitted.features(Q))
    return np.asarray(found - np.log(fitted.scaling.deviation).sum())


def _from_log(logarithm: float) -> Rich:
    """Return the number with this natural logarithm, also where a float would round it to 0."""
    power = logarithm / np.log(10)
    if abs(power) < 3:
        return plain(number(10**power))
    if power < -999:
        return plain("≈ 0")
    digits, carry = f"{10 ** (power % 1):.2e}".split("e")
    return maths(f"{digits}·10^{{{number(power // 1 + int(carry))}}}")


def bayes_rule(context: CardContext) -> Card:
    probe = context.probe
    picture, numbers = _cross_section(context)
    sheet: list[Rich | TextTable] = [maths("P(c | *x) = P(c) · p(*x | c) / p(*x)")]
    if probe is None:
        hint = "Move a probe about to see it worked out."
    else:
        hint = ""
        sheet += [at_probe(context), *_worked_out(context, probe)]
    height = number(_height(context), context.digits)
    where = ", midway between the means" if probe is None else ""
    name = context.analysis.scene.axis_names[1]
    sheet.append(plain(f"The curves run along {name} = {height}{where}.", "muted"))
    return Card(sheet, picture, probe_offers(context), hint, numbers=numbers)


def _height(context: CardContext) -> float:
    if context.probe is not None:
        return float(context.probe[1])
    return float(np.mean([mean[1] for _, mean, _ in class_gaussians(context.fitted)]))


def _cross_section(context: CardContext) -> tuple[Picture, Numbers]:
    """Plot P(c)·p(x | c) along a level line. The highest curve is the class that wins."""
    fitted, probe, (x0, x1, _, _) = context.fitted, context.probe, context.frame.extent
    model, height = _model(fitted), _height(context)
    places: list[Floats] = [np.linspace(x0, x1, 160), np.empty(0) if probe is None else probe[:1]]
    for _, mean, covariance in class_gaussians(fitted):  # an even grid would miss a narrow peak
        slope = covariance[0, 1] / covariance[1, 1]
        deviation = np.sqrt(max(covariance[0, 0] - slope * covariance[0, 1], 0))
        places.append(mean[0] + slope * (height - mean[1]) + deviation * np.linspace(-4, 4, 33))
    xs = np.unique(np.concatenate(places).clip(x0, x1))
    joint = model.priors * np.exp(_log_densities(fitted, np.c_[xs, np.full(len(xs), height)]))
    top = 1.1 * joint.max() if joint.max() > 1e-290 else 1
    marks: list[Mark] = []
    for c, curve in zip(model.classes.tolist(), joint.T, strict=True):
        points = np.column_stack([xs, curve])
        marks += [Area(np.vstack([[x0, 0], points, [x1, 0]]), c, 0.18), Lines(points, c, 2)]
    if probe is not None and x0 <= probe[0] <= x1:
        marks.append(Lines(np.array([[probe[0], 0], [probe[0], top]]), "accent", 2))
        for c, value in zip(model.classes.tolist(), joint[xs.searchsorted(probe[0])], strict=True):
            marks.append(Markers(np.array([[probe[0], value]]), (Symbol(c, 5, c),)))
    across = context.analysis.scene.axis_names[0]
    names = (f"prior × density of {context.names[c]}" for c in model.classes)
    picture = plot(context.plot_frame((x0, x1, 0, top), 0.6), marks, across, "prior × density")
    return picture, [(across, xs), *zip(names, joint.T, strict=True)]


def _worked_out(context: CardContext, probe: Floats) -> list[Rich | TextTable]:
    fitted, model = context.fitted, _model(context.fitted)
    query, densities = fitted.features(probe[None]), _log_densities(fitted, probe[None])[0]
    joint, posteriors = np.log(model.priors) + densities, model.probabilities(query)[0]
    shown = np.sort(np.argsort(-joint, kind="stable")[:_MOST_CLASSES])
    rows = [column_titles("", "Prior", "Density", "Product", "$P(c | *x)$")]
    for i in shown:
        posterior = plain(f"{posteriors[i]:.3f}", bold=bool(joint[i] == joint.max()))
        prior, swatch = plain(number(model.priors[i])), (Swatch(int(model.classes[i])),)
        rows.append([swatch, prior, _from_log(densities[i]), _from_log(joint[i]), posterior])
    sheet: list[Rich | TextTable] = [
        TextTable(rows, "lrrrr"),
        rich("The products sum to $p(*x)$ = ") + _from_log(np.logaddexp.reduce(joint)) + plain("."),
    ]
    if len(shown) < len(joint):
        sheet.append(plain(f"These are the {len(shown)} likeliest classes.", "muted"))
    if isinstance(model, NaiveBayes):
        factors = model.log_factors(query)[:, :, 0] - np.log(fitted.scaling.deviation)
        rows = [column_titles("", "$p(x_1 | c)$", "", "$p(x_2 | c)$")]
        for i in shown:
            first, second = map(_from_log, factors[i])
            rows.append([(Swatch(int(model.classes[i])),), first, plain("×"), second])
        sheet += [plain("Each density has a factor for each feature:"), TextTable(rows, "lrcr")]
    return [*sheet, *threshold_note(context)]


def gaussians(context: CardContext) -> Card:
    found, sheet = list(class_gaussians(context.fitted)), list[Rich]()
    for c, mean, covariance in found[:_MOST_CLASSES]:
        sheet += [
            class_name(context.names, c, True),
            maths("*m = ") + matrix(mean, context.digits) + maths("   Σ = ") + matrix(covariance),
        ]
    if len(found) > _MOST_CLASSES:
        sheet.append(plain(f"These are the first {_MOST_CLASSES} classes.", "muted"))
    return Card(sheet)


BAYES_RULE = CardType("Bayes' rule", bayes_rule, core_is(GaussianClassifier))
GAUSSIANS = CardType("Means and covariances", gaussians, core_is(GaussianClassifier), open=False)
