"""The settings that an error curve can run over, and their values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.basis import DEGREES
from algorithms.models.base import Model
from algorithms.models.parameters import Parameter
from gui.core.document import edits
from gui.core.document.card_state import CardState
from gui.core.document.scene import Scene

BASIS_DEGREE = "basis degree"  # no parameter's name has a space


@dataclass(frozen=True)
class ErrorAxis(CardState, key="error axis"):
    setting: str = ""  # where the model has no such setting, its first serves


@dataclass(frozen=True)
class Sweep:
    """A setting's values, from the simplest model to the most complex."""

    title: str
    values: Sequence[Any]
    now: object
    apply: Callable[[Scene, Any], Scene]
    is_ordered: bool = True  # false where it is not known which end is the simple one
    is_main: bool = False


def sweeps_of(scene: Scene, points: int, model: Model) -> dict[str, Sweep]:
    """Return the sweeps over the main setting, the degree of the terms, and the other numbers."""
    pane, sweeps = scene.pane, {}
    if main := model.main_parameter():
        sweeps[main] = _sweep(model, main, points)
    if pane.takes_basis:
        sweeps[BASIS_DEGREE] = Sweep(BASIS_DEGREE, DEGREES, pane.terms, edits.set_basis)
    for name, declared in model.parameters().items():
        if model.learns and name != main and model.uses(name) and _is_amount(name, declared):
            sweeps[name] = _sweep(model, name, points)
    return {name: sweep for name, sweep in sweeps.items() if sweep.values}


def sweep_of(scene: Scene, points: int, model: Model) -> Sweep | None:
    """Return the sweep that the scene has chosen, or else the model's first."""
    sweeps = sweeps_of(scene, points, model)
    return sweeps.get(scene.state(ErrorAxis).setting) or next(iter(sweeps.values()), None)


def _is_amount(name: str, declared: Parameter) -> bool:
    is_seed = name.endswith(("seed", "random_state"))
    return declared.kind in (int, float) and declared.shown != "never" and not is_seed


def _sweep(model: Model, name: str, points: int) -> Sweep:
    declared = model.parameters()[name]
    return Sweep(
        declared.noun,
        model.sweep_values(name, points) if declared.main else declared.stops or _around(declared),
        model.settings_in_use()[name],
        lambda scene, value: edits.set_parameter(scene, name, value),
        is_ordered=declared.main and not model.is_external,
        is_main=name == model.main_parameter(),
    )


def _around(declared: Parameter) -> list[float]:
    """Return round values about the default: a count's to ten times it, others' to a thousand."""
    default = declared.default if isinstance(declared.default, int | float) else 0
    if declared.kind is int:
        most = 10 * (abs(default) or 10)
        values = [n * 10**power for power in range(10) for n in (1, 2, 3, 5)]
        values = [value for value in values if value <= most][-14:]
    else:
        middle = round(np.log10(abs(default) or 1))
        powers = range(middle - 3, middle + 4)
        values = [float(f"{n}e{power}") for power in powers for n in (1, 3)][:-1]
    if not isinstance(declared.default, str):
        values.append(default)
    return sorted({value for value in values if declared.low <= value <= declared.high})
