"""The edits that concern many features: their names, what is fitted, and the matrix for the SVD."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from algorithms.errors import Refusal

from .categories import indicator_names
from .dataset import Dataset
from .edits import set_state
from .gaps import filled
from .matrix import MatrixStudy
from .scene import Scene


def set_fit_on(scene: Scene, fit_on: Any) -> Scene:
    if fit_on == "components" and scene.view.reduction is None:
        raise Refusal("Choose a projection for the view first; the components are its own.")
    scene = replace(scene, fit_on=fit_on)
    return fit_components(scene, scene.components) if fit_on == "components" else scene


def fit_components(scene: Scene, count: int) -> Scene:
    """Fit the models on that many components; the projection grows to have them."""
    data, reduction = scene.dataset, scene.view.reduction
    if reduction is None:
        return scene
    count = min(count, len(data.features), max(int((~data.test).sum()), 2))
    if reduction.method == "ica":  # whose components all change with their number
        reduction = replace(reduction, components=max(count, 2, max(scene.view.axes) + 1))
    else:
        reduction = replace(reduction, components=max(count, reduction.components))
    return replace(
        scene, fit_on="components", components=count, view=replace(scene.view, reduction=reduction)
    )


def set_component_count(scene: Scene, count: int) -> Scene:
    """Set the rank of reconstructions, and of the fit too if that is on components."""
    if scene.fit_on == "components":
        return fit_components(scene, count)
    return replace(scene, components=count)


def study_matrix(scene: Scene, /, **changes: Any) -> Scene:
    return set_state(scene, MatrixStudy, **changes)


def fill_gaps(scene: Scene) -> Scene:
    return replace(scene, dataset=filled(scene.dataset))


def renamable_features(data: Dataset) -> dict[int, str]:
    """Return each numeric feature's name and each category's, by its first column."""
    data = data.without_filler()
    names = {column: data.features[column] for column in data.numeric_columns}
    return dict(sorted((names | {it.columns.start: it.name for it in data.categories}).items()))


def rename_features(scene: Scene, names: Mapping[int, str]) -> Scene:
    """Rename features, by their first columns. A category's indicators follow its name."""
    data, old = scene.dataset, renamable_features(scene.dataset)
    changed = {at: " ".join(name.split()) for at, name in names.items() if name != old[at]}
    features, categories = list(data.features), {it.columns.start: it for it in data.categories}
    filler = data.features[len(data.without_filler().features) :]
    uses = Counter([*(old | changed).values(), *filler])
    for column, name in changed.items():
        if not name:
            raise Refusal(f"“{old[column]}” needs a name.")
        if uses[name] > 1:
            raise Refusal(f"Two features would be called “{name}”.")
        if name == data.label:
            raise Refusal(f"The class column is already called “{name}”.")
        if " = " in name:
            raise Refusal(f"“{name}” reads as a level of a category; leave out the spaces round =.")
        new = indicator_names(name, categories[column].levels) if column in categories else [name]
        features[column : column + len(new)] = new
    if len(set(features)) < len(set(data.features)):
        raise Refusal("A level of that category would have the name of another feature.")
    return replace(scene, dataset=replace(data, features=tuple(features)))
