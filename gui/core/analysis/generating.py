"""Datasets from a generator, and what is known of them while their points are unedited."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Extent, Floats
from algorithms.errors import Refusal
from algorithms.evaluation.splits import stratified_split
from algorithms.generators import GENERATORS, Generator, NoisyCurve, TwoClasses
from algorithms.models.parameters import Value
from algorithms.regions.contours import contours, on_lattice
from gui.core.document import edits
from gui.core.document.annotation import on_kept_rows
from gui.core.document.dataset import Dataset, Recipe
from gui.core.document.scene import Scene
from gui.core.document.view import View, extent_around

from .cache import cached

_MOST_CELLS = 5_000_000


def generator_of(recipe: Recipe) -> Generator:
    return GENERATORS[recipe.generator].configured(dict(recipe.settings))


def generated(recipe: Recipe) -> Dataset:
    generator = generator_of(recipe)
    sizes = generator.size, generator.test_size
    if sum(sizes) * generator.sample(1, 0)[0].size > _MOST_CELLS:
        raise Refusal(
            f"That makes more than {_MOST_CELLS:,} values; choose fewer points or features."
        )
    X, y = map(np.concatenate, zip(*map(generator.sample, sizes, (0, 1)), strict=True))
    names = ("x", "y") if isinstance(generator, NoisyCurve) else Dataset.features
    names += tuple(f"noise {number}" for number in range(1, X.shape[1] - 1))
    return Dataset(X.round(4), y, np.repeat([False, True], sizes), names, recipe=recipe)


def generate(scene: Scene, generator: str) -> Scene:
    """Replace the data by the generator's, with the settings that it shares with the last."""
    old, kind = scene.dataset.recipe, GENERATORS[generator]
    is_alike = old and GENERATORS[old.generator].parameters() == kind.parameters()
    recipe = Recipe(generator, old.settings if old and is_alike else ())
    scene = edits.use_dataset(scene, generated(recipe))
    active = scene.active
    for index in range(len(scene.panes)):
        scene = edits.suit_model_to(edits.activate_pane(scene, index), issubclass(kind, TwoClasses))
    # A view that suits the whole distribution, so that it can stay while the sliders move.
    sample = generator_of(recipe).sample(200, 0)[0]
    return replace(scene, active=active, view=View(extent=extent_around(sample[:, :2])))


def set_generator_setting(scene: Scene, name: str, value: Value) -> Scene:
    old = scene.dataset
    if old.recipe is None:
        return scene
    settings = dict(old.recipe.settings) | {name: value}
    recipe = replace(old.recipe, settings=tuple(sorted(settings.items())))
    data = replace(generated(recipe), classes=old.classes)
    kept = old.features[: len(data.features)]  # the user may have renamed them
    if len(set(names := kept + data.features[len(kept) :])) == len(names):
        data = replace(data, features=names)
    generated_test = np.arange(len(old)) >= generator_of(old.recipe).size
    if name != "test_size" and not np.array_equal(old.test, generated_test):
        # A split of the user's own stays: row for row, or else as a share.
        test = old.test
        if len(old) != len(data):
            test = stratified_split(data.y, float(old.test.mean()), 0)
        data = replace(data, test=test)
    is_as_wide = len(data.features) == len(old.features)
    fits = is_as_wide or (max(scene.view.axes) < len(data.features) and not scene.view.reduction)
    scene = replace(scene, annotations=on_kept_rows(scene.annotations, np.zeros(len(old), bool)))
    return replace(scene, dataset=data) if fits else edits.use_dataset(scene, data)


@cached(4)
def true_line(recipe: Recipe, extent: Extent) -> Floats:
    """Return the Bayes boundary, or the curve that the points were scattered about."""
    generator = generator_of(recipe)
    if isinstance(generator, NoisyCurve):
        x = np.linspace(*extent[:2], 300)
        return np.column_stack([x, generator.truth(x)])
    assert isinstance(generator, TwoClasses)
    return contours(
        on_lattice(lambda Q: np.diff(generator.log_joint(Q), axis=0)[0]), extent, [1e-9], 140
    )


@cached(4)
def bayes_error(recipe: Recipe) -> float | None:
    generator = generator_of(recipe)
    return generator.bayes_error() if isinstance(generator, TwoClasses) else None


def truth_of(recipe: Recipe) -> Recipe:
    """Return the recipe without the settings that only choose the sample, as a key for caches."""
    names = "noise", "label_noise", "imbalance"
    kept = tuple(item for item in recipe.settings if item[0] in names)
    return Recipe(recipe.generator, kept)
