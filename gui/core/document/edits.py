"""Every change to a scene, as a pure function. One that makes no sense raises a Refusal."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from algorithms.arrays import LARGEST_VALUE, Extent, Floats, Indices
from algorithms.catalogue import MODELS, contrasts_to
from algorithms.errors import Refusal
from algorithms.evaluation.splits import stratified_split
from algorithms.geometry.lines import visible_part
from algorithms.models.abilities import DrawnByHand, FitsCurve, StartsFromLine
from algorithms.models.base import Classifier
from algorithms.models.parameters import Value

from .annotation import on_kept_rows
from .card_state import CardState
from .class_style import carried_over
from .dataset import MAX_CLASSES, UNLABELLED, Dataset
from .figure_style import FigureStyle
from .gaps import refilled
from .pane import Pane
from .scene import MAX_PANES, Overlays, Scene
from .view import View, extent_around


def with_data(scene: Scene, **changes: Any) -> Scene:
    recipe = None if changes.keys() & {"X", "y"} else scene.dataset.recipe
    return replace(scene, dataset=replace(scene.dataset, recipe=recipe, **changes))


def _with_values(scene: Scene, X: Floats) -> Scene:
    """Change values in place. A filled gap that is changed becomes a value like any other."""
    filled = scene.dataset.filled
    is_same = X[tuple(filled.T)] == scene.dataset.X[tuple(filled.T)]
    return with_data(scene, X=X, filled=filled if is_same.all() else filled[is_same])


def with_pane(scene: Scene, **changes: Any) -> Scene:
    panes = list(scene.panes)
    panes[scene.active] = replace(scene.pane, **changes)
    return replace(scene, panes=tuple(panes))


def set_overlays(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, overlays=replace(scene.overlays, **changes))


def set_slide(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, slide=replace(scene.slide, **changes))


def set_state(scene: Scene, /, kind: type[CardState], **changes: Any) -> Scene:
    old = scene.state(kind)
    return replace(scene, cards=(scene.cards - {old} | {replace(old, **changes)}) - {kind()})


def require_raw_axes(scene: Scene) -> None:
    if scene.view.reduction:
        raise Refusal(
            "A position in a projection stands for many different points, so none can be added "
            "or moved here. Show two features for that."
        )


def add_points(scene: Scene, places: Floats, class_number: int, test: bool = False) -> Scene:
    """Add points. Features that are not on the axes are left missing, rather than made up."""
    require_raw_axes(scene)
    data = scene.dataset
    rows = np.full((len(places), len(data.features)), np.nan)
    rows[:, scene.view.axes] = places
    return with_data(
        scene,
        X=np.concatenate([data.X, rows]),
        y=np.concatenate([data.y, np.full(len(rows), class_number)]),
        test=np.concatenate([data.test, np.full(len(rows), test)]),
    )


def move_points(scene: Scene, rows: Indices, places: Floats) -> Scene:
    require_raw_axes(scene)
    X = scene.dataset.X.copy()
    X[rows[:, None], scene.view.axes] = places
    return _with_values(scene, X)


def set_value(scene: Scene, row: int, feature: int, value: float) -> Scene:
    if abs(value) > LARGEST_VALUE:
        raise Refusal(f"Values must lie within ±{LARGEST_VALUE:g}.")
    X = scene.dataset.X.copy()
    X[row, feature] = value
    return _with_values(scene, X)


def relabel(scene: Scene, rows: Indices, class_number: int) -> Scene:
    y = scene.dataset.y.copy()
    y[rows] = class_number
    return with_data(scene, y=y)


def delete_points(scene: Scene, rows: Indices) -> Scene:
    data, kept = scene.dataset, np.ones(len(scene.dataset), bool)
    kept[rows] = False
    states = (state.on_kept_rows(kept) for state in scene.cards)
    cards = frozenset(state for state in states if state != type(state)())
    scene = replace(scene, annotations=on_kept_rows(scene.annotations, kept), cards=cards)
    X, filled = data.X.compress(kept, axis=0), data.filled_in(kept)
    return with_data(scene, X=X, y=data.y[kept], test=data.test[kept], filled=filled)


def clear(scene: Scene) -> Scene:
    return replace(delete_points(scene, np.arange(len(scene.dataset))), step=None)


def add_class(scene: Scene) -> Scene:
    classes = scene.dataset.classes
    if len(classes) >= MAX_CLASSES:
        raise Refusal(f"A dataset can have at most {MAX_CLASSES} classes.")
    taken = {name.casefold() for name in classes}
    number = next(n for n in count(len(classes) + 1) if f"class {n}" not in taken)
    return with_data(scene, classes=(*classes, f"Class {number}"))


def with_styles_for(scene: Scene, classes: Sequence[str]) -> Scene:
    styles = carried_over(scene.class_styles, scene.dataset.classes, classes)
    return replace(scene, class_styles=styles)


def use_dataset(scene: Scene, dataset: Dataset, axes: tuple[int, int] = (0, 1)) -> Scene:
    """Replace the data and show these features, with the same classifiers."""
    dataset = dataset.with_filler()
    if len(dataset.classes) < 2:
        dataset = add_class(Scene(dataset)).dataset
    if dataset.features != scene.dataset.features:
        scene = set_figure_style(scene, scene.figure.for_other_axes())
    scene, panes = with_styles_for(scene, dataset.classes), tuple(map(_for_other_data, scene.panes))
    if dataset.is_table or scene.dataset.is_table:
        panes = tuple(_with_hulls(pane, on=not dataset.is_table) for pane in panes)
    scene = replace(scene, dataset=dataset, panes=panes, step=None, view=View(), fit_on="axes")
    cards = frozenset(it for it in scene.cards if not it.is_about_data)
    return show_features(replace(scene, cards=cards, annotations=()), *axes)


def set_figure_style(scene: Scene, style: FigureStyle) -> Scene:
    return replace(scene, figure=style)


def _with_hulls(pane: Pane, on: bool) -> Pane:
    """Return the pane with its hulls on or off. Over a table's points they are mostly clutter."""
    others = {id: state for id, state in pane.layers.items() if id != "hulls"}
    return replace(pane, layers=others if on else others | {"hulls": False})


def _for_other_data(pane: Pane) -> Pane:
    """Return the pane without the choices that were about the last data."""
    settings = {
        id: MODELS.find(id).factory.for_other_data(own) for id, own in pane.settings.items()
    }
    return replace(pane, settings=settings, standardise={}, positive=None, threshold=None)


def show_features(scene: Scene, across: int, up: int, shown: Dataset | None = None) -> Scene:
    """Put these features on the axes, with equal scales unless a table's units seem to differ.

    Under a projection, `shown` is the dataset of its components.
    """
    data = scene.dataset if shown is None else shown
    x0, x1, y0, y1 = extent = extent_around(data.X.take((across, up), axis=1))
    ratio = max((x1 - x0) / (y1 - y0), (y1 - y0) / (x1 - x0))
    if scene.view.reduction or _name_one_unit(data.features[across], data.features[up]):
        are_alike = ratio <= 4
    else:
        are_alike = ratio <= 1.5 and max(x0, y0) < min(x1, y1)
    equal = are_alike or not data.is_table
    if (across, up) != scene.view.axes:
        scene = set_figure_style(scene, scene.figure.for_other_axes())
    is_best_pair = scene.view.is_best_pair and {across, up} == {*scene.view.axes}
    view = View((across, up), extent, equal, scene.view.reduction, is_best_pair)
    return replace(scene, view=view, overlays=Overlays())


def _name_one_unit(*names: str) -> bool:
    """Return whether the names are a plane's coordinates, or end in one unit such as “(cm)”."""
    units = {found[1] if (found := re.search(r"[(\[](.+)[)\]]$", it)) else None for it in names}
    is_plane = {name.lower() for name in names} in ({"x", "y"}, {"x1", "x2"}, {"x₁", "x₂"})
    return is_plane or (len(units) == 1 and None not in units)


def look_at(scene: Scene, extent: Extent) -> Scene:
    return replace(scene, view=replace(scene.view, extent=extent))


def set_equal_scales(scene: Scene, equal: bool) -> Scene:
    return replace(scene, view=replace(scene.view, equal_scales=equal))


def go_to_step(scene: Scene, step: int | None) -> Scene:
    return replace(scene, step=step)


def choose_classifier(scene: Scene, classifier: str) -> Scene:
    if classifier != scene.pane.classifier:  # each model's scores have a scale of their own
        scene = with_pane(scene, threshold=None)
    scene = set_overlays(replace(scene, step=None), highlight=None)
    scene = with_pane(scene, classifier=classifier)
    model, (x0, x1, y0, y1) = scene.pane.new_model(), scene.view.extent
    if not isinstance(model, DrawnByHand) or scene.pane.standardises(scene.dataset):
        return scene
    if visible_part(line := model.line(), scene.view.extent) is not None:
        return scene
    middle = np.array([x0 + x1, y0 + y1]) / 2  # a line out of sight would have no handles
    return draw_line(scene, np.append(line[:2], -line[:2] @ middle))


def set_parameter(scene: Scene, name: str, value: Value) -> Scene:
    pane = scene.pane
    value = pane.kind.parameters()[name].checked(name, value)
    if value == pane.new_model().settings()[name]:
        return scene
    own = {**pane.settings.get(pane.classifier, {}), name: value}
    return with_pane(scene, settings={**pane.settings, pane.classifier: own})


def set_standardise(scene: Scene, on: bool) -> Scene:
    return with_pane(scene, standardise={**scene.pane.standardise, scene.pane.classifier: on})


def set_parameters(scene: Scene, settings: Mapping[str, Value]) -> Scene:
    for name, value in settings.items():
        scene = set_parameter(scene, name, value)
    return scene


def suit_model_to(scene: Scene, has_classes: bool) -> Scene:
    """Change to the first classifier, or the first curve, unless the model is of that kind."""
    if scene.pane.has_classes == has_classes:
        return scene
    return choose_classifier(scene, MODELS.first_that_can(Classifier if has_classes else FitsCurve))


def open_panel(scene: Scene, name: str) -> Scene:
    scene = set_slide(scene, has_plot=scene.slide.has_plot or name != scene.panel.name)
    return replace(scene, panel=replace(scene.panel, name=name))


def turn_main_parameter(scene: Scene, steps: int, settings: Mapping[str, Value]) -> Scene:
    """Move the main setting on from its value in `settings`, where automatic ones are numbers."""
    model = scene.pane.new_model()
    if (name := model.main_parameter()) is None:
        return scene
    declared, now = model.parameters()[name], settings[name]
    if not isinstance(now, int | float):
        now = float("inf") if now == "None" else 1.0  # as a limit, None is beyond any number
    if isinstance(now, int):
        return set_parameter(scene, name, int(np.clip(now + steps, declared.low, declared.high)))
    ahead = [stop for stop in declared.stops[:: np.sign(steps)] if (stop - now) * steps > 0]
    return set_parameter(scene, name, ahead[0]) if ahead else scene


def pin_probe(scene: Scene, place: Floats | None) -> Scene:
    return set_overlays(scene, probe=None if place is None else (float(place[0]), float(place[1])))


def fold_card(scene: Scene, name: str) -> Scene:
    return replace(scene, panel=replace(scene.panel, toggled=scene.panel.toggled ^ {name}))


def draw_line(scene: Scene, line: Floats) -> Scene:
    model = scene.pane.new_model()
    if not isinstance(model, DrawnByHand):
        return scene
    return set_parameters(scene, model.settings_for(line))


def start_from_line(scene: Scene, classifier: str) -> Scene:
    """Hand the line drawn by hand to a stepwise classifier as its start, in the same units."""
    drawn, model = scene.pane.new_model(), MODELS.find(classifier).create({})
    if not (isinstance(drawn, DrawnByHand) and isinstance(model, StartsFromLine)):
        return scene
    scene = set_standardise(choose_classifier(scene, classifier), scene.spec.standardised)
    return go_to_step(set_parameters(scene, model.settings_to_start_from(drawn.line())), 0)


def set_basis(scene: Scene, basis: str) -> Scene:
    if not scene.pane.takes_basis:
        raise Refusal(f"{scene.pane.kind.title} takes no basis functions; linear classifiers do.")
    return with_pane(scene, basis={**scene.pane.basis, scene.pane.classifier: basis})


def mark_as_test(scene: Scene, rows: Indices, test: bool) -> Scene:
    marked = scene.dataset.test.copy()
    marked[rows] = test
    return replace(scene, dataset=refilled(replace(scene.dataset, test=marked)))


def split(scene: Scene, share: float, seed: int) -> Scene:
    y = scene.dataset.y
    test, rows = np.zeros(len(y), bool), np.flatnonzero(y != UNLABELLED)
    strata = y[rows] if scene.pane.has_classes else np.zeros_like(rows)
    test[rows] = stratified_split(strata, share, seed)
    return replace(scene, dataset=refilled(replace(scene.dataset, test=test)))


def resample(scene: Scene) -> Scene:
    """Show the fits to resamples, or draw new resamples if some are on show."""
    seed = scene.overlays.resample
    return set_overlays(scene, resample=0 if seed is None else seed + 1)


def add_pane(scene: Scene) -> Scene:
    """Add a canvas whose model is a contrast to those on show."""
    if len(scene.panes) >= MAX_PANES:
        raise Refusal(f"Up to {MAX_PANES} canvases can be compared.")
    shown = [(pane.classifier, pane.new_model().settings()) for pane in scene.panes]
    scene = replace(scene, panes=(*scene.panes, scene.pane), active=len(scene.panes))
    rows = int(np.count_nonzero(scene.dataset.is_training))
    for id, settings in contrasts_to(scene.pane.new_model(), rows):
        new = set_parameters(choose_classifier(scene, id), settings) if id in MODELS else scene
        is_fresh = (new.pane.classifier, new.pane.new_model().settings()) not in shown
        if is_fresh and new.pane.has_classes == scene.pane.has_classes:
            return new
    return scene


def remove_pane(scene: Scene) -> Scene:
    kept = [index for index in range(len(scene.panes)) if index != scene.active]
    moved: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    panes = tuple(replace(scene.panes[i], against=moved.get(scene.panes[i].against)) for i in kept)
    return replace(scene, panes=panes, active=max(scene.active - 1, 0)) if panes else scene


def only_active_pane(scene: Scene) -> Scene:
    return replace(scene, panes=(scene.pane,), active=0)


def activate_pane(scene: Scene, index: int) -> Scene:
    return scene if index == scene.active else replace(scene, active=index % len(scene.panes))


def keep_view_with(scene: Scene, dataset: Dataset) -> Scene:
    """Replace the dataset by its training rows and other test rows, and keep the view."""
    annotations = on_kept_rows(scene.annotations, ~scene.dataset.test)
    return replace(scene, dataset=dataset, annotations=annotations)


def clear_overlays(scene: Scene) -> Scene:
    return replace(scene, overlays=Overlays())
