"""A scene at several values of one setting, or at several steps of its training run."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from algorithms.basis import BASIS, DEGREES
from algorithms.errors import Refusal
from algorithms.models.abilities import Projects
from algorithms.models.parameters import Parameter, spelled_as
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.axis_projection import AxisProjection
from gui.core.analysis.matrix import decomposition_of
from gui.core.analysis.sweeps import sweeps_of
from gui.core.document import edits
from gui.core.document.feature_edits import study_matrix
from gui.core.document.matrix import MatrixStudy
from gui.core.document.scene import Scene
from gui.core.document.settings import parse_setting

from .layers.regions import BOUNDARY, REGIONS
from .page import PageBuilder
from .summary import title
from .text import counted, exact_number, number

MOST_VALUES = 1000
_ANGLE = Parameter(0.0, "Angle", "", high=360)


@dataclass(frozen=True)
class Series:
    """The scene at each value, with a label such as "k = 5"."""

    labels: Sequence[str]
    scenes: Sequence[Scene]
    home: int | None = None  # the position at which the scene stands, if that is known


@dataclass(frozen=True)
class Setting:
    """Something that a scene can be drawn at several values of."""

    name: str  # as it is typed
    declared: Parameter
    usual: Sequence[Any]  # in rising order
    now: Any
    apply: Callable[[Scene, Any], Scene]
    form: str = ""  # of a label, where it is not "name = {}"

    def label(self, value: Any, is_rounded: bool = False) -> str:
        if value is None:
            return "result"
        if isinstance(value, float):
            value = number(value) if is_rounded else exact_number(value)
        return self.form.format(value) if self.form else f"{self.declared.noun} = {value}"

    def some(self, most: int) -> list[Any]:
        """Return at most so many of the usual values, with both ends."""
        count = len(self.usual)
        if count <= most:
            return list(self.usual)
        if self.name == "angle":
            return list(self.usual[:: math.ceil(count / most)])
        # A count matters most while it is small; other values are spaced by ratios already.
        is_count = self.declared.kind is int
        places = np.linspace(0, 1, most) ** (1.7 if is_count else 1) * (count - 1)
        return [self.usual[at] for at in np.maximum(places.round().astype(int), np.arange(most))]

    def series(self, scene: Scene, values: Sequence[Any]) -> Series:
        return Series([*map(self.label, values)], [self.apply(scene, it) for it in values])

    def around(self, scene: Scene, values: Sequence[Any]) -> Series:
        """Return the series of these values and the scene's own, which is its home."""
        values = list(values)
        if is_added := self.now not in values:
            values.append(self.now)
            if isinstance(self.now, int | float):
                values.sort(key=lambda it: it if isinstance(it, int | float) else np.inf)
        home = values.index(self.now)
        return Series(
            [self.label(it, is_added and at == home) for at, it in enumerate(values)],
            [scene if at == home else self.apply(scene, it) for at, it in enumerate(values)],
            home,
        )

    def parsed(self, text: str) -> list[Any]:
        """Return the values in a list such as "1, 5, 25" or "0, 15, ..., 180"."""
        values: list[Any] = []
        items = [item.strip() for item in text.replace("…", "...").split(",")]
        for before, item in zip(["", *items], items, strict=False):
            if item != "...":
                value = self._checked(parse_setting(self.name, item, self.declared))
                between = _between(values[-2:], value) if before == "..." else []
                values += [*map(self._checked, between), value]
        if items[-1] == "...":
            raise Refusal("Give the last value too, as in 1, 3, ..., 25.")
        if len(values) > MOST_VALUES:
            raise Refusal(f"A sweep has {MOST_VALUES:,} values at most.")
        return values

    def _checked(self, value: Any) -> Any:
        return self.declared.checked(self.name, value)


def _between(start: list[Any], last: Any) -> list[Any]:
    """Return the values that continue two in equal steps, short of the last."""
    is_numeric = len(start) == 2 and all(type(it) in (int, float) for it in (*start, last))
    if not is_numeric or (last - start[1]) * (step := start[1] - start[0]) <= 0:
        raise Refusal("“...” needs two numbers that lead to the one after it, as in 1, 3, ..., 25.")
    count = int(min(np.ceil((last - start[1]) / step - 1e-9), MOST_VALUES))
    return [type(step)(f"{start[1] + n * step:.12g}") for n in range(1, count)]


def settings_of(analysis: Analysis) -> dict[str, Setting]:
    """Return what the scene can be swept over, by name, with the main setting first."""
    scene, model, found = analysis.source, analysis.model, []
    sweeps = sweeps_of(scene, len(analysis.sample.training.y), model)
    parameters, now = model.parameters(), model.settings_in_use()
    for name in sorted(parameters, key=lambda name: name != model.main_parameter()):
        declared = parameters[name]
        if model.uses(name) and declared.kind is not tuple:
            others = (False, True) if declared.kind is bool else declared.choices
            usual = sorted(sweeps[name].values) if name in sweeps else others
            found.append(Setting(name, declared, usual, now[name], partial(_set, name)))
    if analysis.fitted and isinstance(model, Projects) and scene.pane.terms == "linear":
        angle = AxisProjection.chosen(scene, analysis).angle
        angles = [float(it) for it in range(0, 180, 5)]
        found.append(Setting("angle", _ANGLE, angles, angle, _turn, "angle = {}°"))
    if scene.pane.takes_basis:
        form = "basis = {}"
        found.append(Setting("basis", BASIS, DEGREES, scene.pane.terms, edits.set_basis, form))
    if run := analysis.run:
        declared, steps = Parameter(0, "Step", "", high=run.length), range(run.length + 1)
        form = run.step_name + " {}"
        found.append(Setting("step", declared, steps, scene.step, edits.go_to_step, form))
    return {setting.name: setting for setting in found}


def _set(name: str, scene: Scene, value: Any) -> Scene:
    return edits.set_parameter(scene, name, value)


def _turn(scene: Scene, degrees: float) -> Scene:
    return edits.set_overlays(scene, direction=degrees)


def main_setting(analysis: Analysis) -> Setting | None:
    """Return the setting that the scene is about, if it shows a model that has one."""
    scene, settings = analysis.source, settings_of(analysis)
    if scene.panel.name == "svd":
        return _rank(scene)
    if scene.overlays.direction is not None and "angle" in settings:
        return settings["angle"]
    if not (analysis.result and (REGIONS.is_on(scene) or BOUNDARY.is_on(scene))):
        return None
    names = (
        (scene.step is not None or scene.slide.reveal == "run") and "step",
        analysis.model.main_parameter(),
        "step",
        scene.pane.terms != "linear" and "basis",
        *(name for name, setting in settings.items() if setting.declared.stops),
    )
    return next((settings[name] for name in names if name and name in settings), None)


def _rank(scene: Scene) -> Setting | None:
    """Return the rank of the matrix's approximation, which shows in cards alone."""
    study = scene.state(MatrixStudy)
    try:
        _, svd = decomposition_of(scene)
    except Refusal:
        return None
    declared, ranks = Parameter(1, "Rank", "", low=1), range(1, len(svd.sigma) + 1)
    return Setting(
        "rank", declared, ranks, study.rank, lambda it, rank: study_matrix(it, rank=rank)
    )


def read_sweep(scene: Scene, text: str, most: int) -> tuple[Setting, list[Any]]:
    """Return the setting and values in "k=1,5,25". A name alone gives `most` usual values."""
    analysis = PageBuilder(0, 0).quick_analysis(scene)
    settings = settings_of(analysis)
    name, has_values, listed = (part.strip() for part in text.partition("="))
    if not (setting := settings.get(spelled_as(name, settings))):
        known = f"it has {', '.join(settings)}" if settings else "it has none"
        raise Refusal(f"{analysis.model.title} has no setting “{name}” to sweep here; {known}.")
    if not (values := setting.parsed(listed) if has_values else setting.some(most)):
        raise Refusal(f"Give the values of {name}, as in {name}=1,2,3.")
    return setting, values


def scores_line(analysis: Analysis) -> str:
    """Return the scores that follow a sweep. Along a turned axis, they are not the model's own."""
    choice = analysis.source.overlays.direction
    if not (isinstance(choice, float) and analysis.fitted and isinstance(analysis.model, Projects)):
        return title(analysis, brief=True).partition("\n")[2]
    along = AxisProjection.onto(choice, analysis)
    errors = "" if along.errors is None else f" · {counted(along.errors, 'error')}"
    return f"J = {number(along.criterion)}{errors}"
