"""Every change to a scene, as a pure function. One that makes no sense raises ValueError."""

from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from algorithms.arrays import LARGEST_VALUE, Extent, Floats, Indices
from algorithms.classifiers.abilities import DrawnByHand
from algorithms.parameters import Value

from .dataset import MAX_CLASSES, Dataset
from .document import Direction, Scene
from .view import View, extent_around


def _with_data(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, dataset=replace(scene.dataset, **changes))


def _with_pane(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, panes=(replace(scene.pane, **changes), *scene.panes[1:]))


def add_points(scene: Scene, places: Floats, class_number: int) -> Scene:
    """The features that are not on the axes are left missing, rather than made up."""
    data = scene.dataset
    rows = np.full((len(places), len(data.features)), np.nan)
    rows[:, scene.view.axes] = places
    return _with_data(
        scene,
        X=np.concatenate([data.X, rows]),
        y=np.concatenate([data.y, np.full(len(rows), class_number)]),
        test=np.concatenate([data.test, np.zeros(len(rows), bool)]),
    )


def move_points(scene: Scene, rows: Indices, places: Floats) -> Scene:
    X = scene.dataset.X.copy()
    X[rows[:, None], scene.view.axes] = places
    return _with_data(scene, X=X)


def set_value(scene: Scene, row: int, feature: int, value: float) -> Scene:
    if abs(value) > LARGEST_VALUE:
        raise ValueError(f"Values must lie within ±{LARGEST_VALUE:g}.")
    X = scene.dataset.X.copy()
    X[row, feature] = value
    return _with_data(scene, X=X)


def relabel(scene: Scene, rows: Indices, class_number: int) -> Scene:
    y = scene.dataset.y.copy()
    y[rows] = class_number
    return _with_data(scene, y=y)


def delete_points(scene: Scene, rows: Indices) -> Scene:
    data, kept = scene.dataset, np.ones(len(scene.dataset), bool)
    kept[rows] = False
    return _with_data(scene, X=data.X.compress(kept, axis=0), y=data.y[kept], test=data.test[kept])


def clear(scene: Scene) -> Scene:
    return replace(delete_points(scene, np.arange(len(scene.dataset))), step=None)


def add_class(scene: Scene) -> Scene:
    classes = scene.dataset.classes
    if len(classes) >= MAX_CLASSES:
        raise ValueError(f"A dataset can have at most {MAX_CLASSES} classes.")
    taken = {name.casefold() for name in classes}
    number = next(n for n in count(len(classes) + 1) if f"class {n}" not in taken)
    return _with_data(scene, classes=(*classes, f"Class {number}"))


def rename_class(scene: Scene, class_number: int, name: str) -> Scene:
    classes, name = list(scene.dataset.classes), " ".join(name.split())
    del classes[class_number]
    if not name:
        raise ValueError("A class needs a name.")
    if name.casefold() in (other.casefold() for other in classes):
        raise ValueError(f"Another class is already called “{name}”.")
    classes.insert(class_number, name)
    return _with_data(scene, classes=tuple(classes))


def remove_class(scene: Scene, class_number: int) -> Scene:
    """Its points go with it."""
    classes = list(scene.dataset.classes)
    if len(classes) <= 2:
        raise ValueError("Two classes must remain.")
    del classes[class_number]
    scene = delete_points(scene, np.flatnonzero(scene.dataset.y == class_number))
    y = scene.dataset.y
    return _with_data(scene, classes=tuple(classes), y=y - (y > class_number))


def use_dataset(scene: Scene, dataset: Dataset) -> Scene:
    """Other data, seen afresh, with the same classifiers."""
    if len(dataset.features) == 1:  # the canvas needs a second axis; this one changes no answer
        name = "(none)" if dataset.features != ("(none)",) else "(nothing)"
        X = np.column_stack([dataset.X, np.zeros(len(dataset))])
        dataset = replace(dataset, X=X, features=(*dataset.features, name))
    if len(dataset.classes) < 2:
        dataset = add_class(Scene(dataset)).dataset
    scene = _with_pane(replace(scene, dataset=dataset, step=None), standardise={})
    return show_features(scene, 0, 1)


def show_features(scene: Scene, across: int, up: int) -> Scene:
    """Equal scales keep angles true, so they are given up only for very different ranges."""
    x0, x1, y0, y1 = extent = extent_around(scene.dataset.X.take((across, up), axis=1))
    equal = not scene.dataset.source or 1 / 4 <= (x1 - x0) / (y1 - y0) <= 4
    return replace(
        scene, view=View((across, up), extent, equal), probe=None, pivot=None, direction=None
    )


def look_at(scene: Scene, extent: Extent) -> Scene:
    return replace(scene, view=replace(scene.view, extent=extent))


def fit_view(scene: Scene) -> Scene:
    return look_at(scene, extent_around(scene.points))


def set_equal_scales(scene: Scene, equal: bool) -> Scene:
    return fit_view(replace(scene, view=replace(scene.view, equal_scales=equal)))


def go_to_step(scene: Scene, step: int | None) -> Scene:
    return replace(scene, step=step)


def choose_classifier(scene: Scene, classifier: str) -> Scene:
    return _with_pane(replace(scene, step=None), classifier=classifier)


def set_parameter(scene: Scene, name: str, value: Value) -> Scene:
    pane = scene.pane
    value = pane.kind.parameters()[name].checked(name, value)
    if value == pane.new_model().settings()[name]:
        return scene
    own = {**pane.settings.get(pane.classifier, {}), name: value}
    return _with_pane(scene, settings={**pane.settings, pane.classifier: own})


def set_standardise(scene: Scene, on: bool) -> Scene:
    return _with_pane(scene, standardise={**scene.pane.standardise, scene.pane.classifier: on})


def show_layer(scene: Scene, layer: str, on: bool) -> Scene:
    layers = scene.pane.layers
    return _with_pane(scene, layers=layers | {layer} if on else layers - {layer})


def open_panel(scene: Scene, panel: str) -> Scene:
    return replace(scene, panel=panel)


def turn_main_parameter(scene: Scene, steps: int) -> Scene:
    model = scene.pane.new_model()
    if (name := model.main_parameter()) is None:
        return scene
    limits = model.parameters()[name]
    return set_parameter(
        scene, name, int(np.clip(getattr(model, name) + steps, limits.low, limits.high))
    )


def pin_probe(scene: Scene, place: Floats | None) -> Scene:
    return replace(scene, probe=None if place is None else (float(place[0]), float(place[1])))


def turn_axis(scene: Scene, direction: Direction | None) -> Scene:
    return replace(scene, direction=direction)


def fold_card(scene: Scene, name: str) -> Scene:
    return replace(scene, toggled=scene.toggled ^ {name})


def set_cover_dimension(scene: Scene, d: int) -> Scene:
    return replace(scene, cover_dimension=d)


def draw_line(scene: Scene, line: Floats, pivot: Floats) -> Scene:
    model = scene.pane.new_model()
    if not isinstance(model, DrawnByHand):
        return scene
    for name, value in model.settings_for(line).items():
        scene = set_parameter(scene, name, value)
    return replace(scene, pivot=(float(pivot[0]), float(pivot[1])))


def start_from_line(scene: Scene, classifier: str) -> Scene:
    """A stepwise classifier takes over the line drawn by hand, in the same units."""
    drawn, standardised = scene.pane.new_model(), scene.pane.standardises(scene.dataset)
    if not isinstance(drawn, DrawnByHand):
        return scene
    scene = set_standardise(choose_classifier(scene, classifier), standardised)
    scene = set_parameter(set_parameter(scene, "start", "line"), "line", tuple(drawn.line()))
    return go_to_step(scene, 0)
