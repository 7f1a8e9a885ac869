"""Any training run: its current step in words, and its curves over time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats
from gui.core.document import edits

from ..palette import Colour
from ..picture import Lines, Mark
from ..text import Rich, number, plain
from .card import Card, CardAction, CardContext, padded, plot

_COLOURS: tuple[Colour, ...] = ("ink", "alert", "good", "muted")


def step_in_words(context: CardContext) -> Card:
    assert context.analysis.step
    return Card([plain(context.analysis.step.words)])


def curves(context: CardContext) -> Card:
    assert context.analysis.run
    found, marks = context.analysis.run.curves() | held_out_curves(context), list[Mark]()
    found = {name: rows[np.isfinite(rows[:, 1])] for name, rows in found.items()}
    found = {name: rows[so_far(context, rows[:, 0])] for name, rows in found.items()}
    if not any(map(len, found.values())):
        return Card([plain("This run reports no errors or losses.", "muted")])
    key: list[Rich] = []
    for (name, rows), colour in zip(found.items(), cycle(_COLOURS)):
        marks.append(Lines(rows, colour, 1.8 if len(rows) < 100 else 1, name=name))
        if len(found) > 1 and len(rows):
            step, value = rows[np.abs(rows[:, 0] - context.analysis.position).argmin()]
            reading = f" {number(value)} at {context.analysis.run.step_name} {step:,.0f}"
            key.append(plain(f"━ {name}", colour, True) + plain(reading))
    values = np.append(np.concatenate(list(found.values()))[:, 1], 0)
    quantities = ", ".join(dict.fromkeys(name.split()[-1] for name in found))
    up = quantities if len(found) > 1 else next(iter(found))
    card = over_time(context, marks, values, up, max(map(len, found.values())))
    return replace(card, sheet=[*key, *card.sheet])


def held_out_curves(context: CardContext) -> dict[str, Floats]:
    """Return the run's curves on the test points of the classes that it was trained on."""
    fitted = context.fitted
    sample, classes = fitted.sample, fitted.core.classes
    X, y = fitted.examples(sample.where(sample.test & np.isin(sample.y, classes)))
    return fitted.run.held_out_curves(X, classes.searchsorted(y)) if fitted.run and len(y) else {}


def so_far(context: CardContext, steps: ArrayLike) -> slice:
    """Return which of the steps to plot: all, unless the run's ending is still to be revealed."""
    seen = np.searchsorted(steps, context.analysis.position, side="right")
    return slice(max(int(seen), 1) if context.scene.hides_ending else None)


def over_time(
    context: CardContext, marks: Sequence[Mark], values: Floats, name: str, steps: int
) -> Card:
    """Return a plot over the run, with the step on show marked. `steps` of them are plotted."""
    run, position = context.analysis.run, context.analysis.position
    assert run
    bottom, top = padded(values.min(), values.max(), 0.12)
    is_partial = context.scene.hides_ending  # the axis then doubles as the curves grow
    last = 2 ** max(int(position).bit_length(), 3) if is_partial else max(run.length, 3)
    frame = context.plot_frame((*padded(0, last, 0.03), bottom, top), 0.56)
    now = Lines(np.array([[position, bottom], [position, top]]), "accent", 2)

    def jump(place: Floats) -> CardAction:
        step = int(np.clip(round(place[0]), 0, run.length))
        return CardAction("", partial(edits.go_to_step, step=step))

    sheet = [plain(f"At {steps} evenly spaced {run.step_name}s.", "muted")]
    picture = plot(frame, [now, *marks], run.step_name, name)
    return Card(
        sheet if steps < run.length and not is_partial else (),
        picture,
        hint="Click to jump there.",
        pick=jump,
    )
