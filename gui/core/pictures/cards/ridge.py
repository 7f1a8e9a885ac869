"""A polynomial's coefficients, as the ridge penalty grows."""

from dataclasses import replace
from functools import partial
from itertools import cycle

import numpy as np

from algorithms.arrays import Floats
from algorithms.polynomial import RIDGES, Polynomial
from gui.core.document import edits

from ..palette import Colour
from ..picture import Label, Lines, Mark, Markers, Symbol
from ..text import maths, number, plain, rich
from .card import Card, CardAction, CardContext, CardType, padded, plot
from .curve import is_polynomial, scaled_x

_LABEL_HEIGHT = 16  # pixels
_COLOURS: tuple[Colour, ...] = (0, 1, 2, 3, 4, 5, 6)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def coefficient_paths(context: CardContext) -> Card:
    curve = context.analysis.model
    assert isinstance(curve, Polynomial)
    if curve.degree == 0:
        return Card([plain("A constant has no coefficient for the penalty to shrink.", "muted")])
    now = np.log10([curve.ridge] if curve.ridge else [])
    ends = [*np.log10([RIDGES[1], RIDGES[-1]]), *now]
    exponents = np.linspace(min(ends), max(ends), 80)
    paths = curve.ridge_path(10**exponents)[:, 1:].T
    bottom, top = padded(min(paths.min(), 0), max(paths.max(), 0), 0.12)
    left = min(ends) - 0.2 * np.ptp(ends)  # room for the names
    frame = context.plot_frame((left, max(ends) + 0.3, bottom, top), 0.9)

    marks: list[Mark] = [Lines(np.array([[at, bottom], [at, top]]), "accent", 2) for at in now]
    colours = [colour for colour, _ in zip(cycle(_COLOURS), paths)]
    for path, colour in zip(paths, colours, strict=True):
        marks.append(Lines(np.column_stack([exponents, path]), colour, 1.6))
    named: list[float] = []
    for j in np.argsort(-np.abs(paths[:, 0])):  # the largest first, where names would collide
        if all(abs(paths[j, 0] - other) > _LABEL_HEIGHT * abs(frame.unit[1]) for other in named):
            named.append(paths[j, 0])
            name = maths(f"w_{{{j + 1}}}", colours[j], True)
            marks.append(Label(np.array([exponents[0], paths[j, 0]]), name, (1, 0.5), (-2, 0)))
    sheet = [rich("$w_j$ is the weight of $t^j$, where", "muted"), scaled_x(curve, "muted")]
    if curve.ridge:
        w = curve.ridge_path([curve.ridge])[0, 1:]
        symbols = tuple(Symbol(colour, 3.2) for colour in colours)
        marks.append(Markers(np.column_stack([now.repeat(len(w)), w]), symbols, np.arange(len(w))))
        size = number(float(np.linalg.norm(w)))
        sheet.insert(0, rich(f"At $λ$ = {number(curve.ridge)}, $‖*w‖$ = {size}.", "accent"))
    else:
        sheet.insert(0, rich("Now $λ$ = 0, with no penalty.", "accent"))

    def set_ridge(place: Floats) -> CardAction:
        exponent = round(3 * np.clip(place[0], min(ends), max(ends))) / 3
        value = float(f"{10**exponent:.1g}")  # 1, 2, 5, 10 …
        return CardAction("Set λ", partial(edits.set_parameter, name="ridge", value=value), True)

    powers = range(int(min(ends)), int(max(ends)) + 1, int(np.ptp(ends)) // 3)
    ticks = tuple((float(power), "10" + str(power).translate(_SUPERSCRIPTS)) for power in powers)
    picture = replace(plot(frame, marks, "ridge penalty λ", "coefficient"), ticks=ticks)
    numbers = [("λ", 10**exponents), *((f"w{j}", path) for j, path in enumerate(paths, start=1))]
    return Card(sheet, picture, hint="Click to set λ.", pick=set_ridge, numbers=numbers)


COEFFICIENTS = CardType("Coefficients", coefficient_paths, is_polynomial)
