"""Boundary Lab's own files: a Document as JSON. docs/files.md describes the format."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from algorithms.arrays import LARGEST_VALUE, Mask
from algorithms.generators import GENERATORS
from algorithms.progress import batches
from gui.core.analysis.examples import EXAMPLES
from gui.core.analysis.generating import generator_of
from gui.core.document.dataset import MAX_CLASSES, Dataset, Recipe
from gui.core.document.document import Direction, Document, Pane, Place, Reveal, Scene
from gui.core.document.matrix import MatrixStudy
from gui.core.document.view import View

from .checks import check_scene, require
from .disk import FileError, reading, writing
from .migration import without_common_scale

SUFFIX = ".blab"
FORMAT = 3
_CELLS = 50_000  # converted at a time, so that the window is never kept waiting


class _Header(msgspec.Struct):
    format: int


class _Example(msgspec.Struct, forbid_unknown_fields=True):
    """Other people's data is named, not copied, in the lessons that come with the app."""

    example: str
    test_rows: list[int]


class _Data(msgspec.Struct, forbid_unknown_fields=True):
    features: tuple[str, ...]
    classes: tuple[str, ...]
    label: str
    source: str
    X: list[msgspec.Raw]
    y: list[int]
    test_rows: list[int]
    recipe: Recipe | None
    image: tuple[int, int] | None


class _Scene(msgspec.Struct, forbid_unknown_fields=True, rename={"fit_on": "sees"}):
    dataset: int
    panes: tuple[Pane, ...]
    view: View
    step: int | None
    panel: str
    title: str
    caption: str
    probe: Place | None
    pivot: Place | None
    direction: Direction | None
    toggled: frozenset[str]
    cover_dimension: int
    active: int
    highlight: tuple[int, int] | None
    resample: int | None
    fit_on: Literal["axes", "all", "components"]
    components: Annotated[int, msgspec.Meta(ge=1)]
    pca_step: Annotated[int, msgspec.Meta(ge=0, le=3)]
    pca_reference: float
    turn: Place
    third: int
    matrix: MatrixStudy
    reveal: Reveal = "nothing"
    has_plot: bool = True


class _File(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    format: int
    scenes: list[_Scene]
    datasets: list[_Data]
    examples: list[_Example] = []  # they are numbered on from the datasets
    lesson: bool = False
    changed: list[tuple[int, _Scene]] = []  # only in a recovery file: scenes as they are now
    at: int = 0


_SCENE_FIELDS = [name for name in _Scene.__struct_fields__ if name != "dataset"]


def save_document(document: Document, path: Path) -> None:
    datasets: list[Dataset] = []

    def stored(scene: Scene) -> _Scene:
        if scene.dataset not in datasets:
            datasets.append(scene.dataset)
        return _Scene(datasets.index(scene.dataset), **_shared_fields(scene))

    scenes = [stored(scene) for scene in document.prepared or document.scenes]
    changed = [(index, stored(document.scenes[index])) for index in document.changed_scenes]
    saved = _File(
        FORMAT,
        scenes,
        [_stored(dataset) for dataset in datasets],
        lesson=document.is_lesson,
        changed=changed,
        at=document.at,
    )
    with writing(path) as stream:
        stream.write(msgspec.json.encode(saved, order="deterministic"))


def load_document(path: Path) -> Document:
    with reading(path) as stream:
        content = stream.read()
    try:
        version = msgspec.json.decode(content, type=_Header).format
        if version > FORMAT:
            raise FileError(
                f"{path.name} was saved by a newer Boundary Lab (format {version}; this one reads "
                f"up to {FORMAT}). Update Boundary Lab to open it."
            )
        require(version >= 1, "its format does not exist")
        return _restored_document(msgspec.json.decode(content, type=_File))
    except FileError:
        raise
    except (ValueError, OverflowError, RecursionError, msgspec.MsgspecError) as error:
        cause = str(error).rstrip(".")
        raise FileError(f"{path.name} is damaged or is no Boundary Lab file: {cause}.") from error


def _shared_fields(scene: Scene | _Scene) -> dict[str, Any]:
    return {name: getattr(scene, name) for name in _SCENE_FIELDS}


def _stored(data: Dataset) -> _Data:
    X = [  # a run of rows without its outer brackets joins its neighbours in one list
        msgspec.Raw(msgspec.json.encode(data.X[part].tolist())[1:-1])
        for part in batches(len(data), _CELLS // len(data.features))
    ]
    test_rows = np.flatnonzero(data.test).tolist()
    return _Data(
        data.features,
        data.classes,
        data.label,
        data.source,
        X,
        data.y.tolist(),
        test_rows,
        data.recipe,
        data.image,
    )


def _restored_document(saved: _File) -> Document:
    places = range(len(saved.scenes))
    require(len(places) > 0, "it has no scene")
    require(all(at in places for at in (saved.at, *dict(saved.changed))), "a scene is missing")
    datasets = [*map(_restored, saved.datasets), *map(_restored_example, saved.examples)]
    scenes = tuple(_restored_scene(scene, datasets, saved.format) for scene in saved.scenes)
    if not (saved.lesson or len(scenes) > 1 or scenes[0].title or scenes[0].caption):
        return Document(scenes)
    changed = {at: _restored_scene(scene, datasets, saved.format) for at, scene in saved.changed}
    return Document(tuple(changed.get(at, scenes[at]) for at in places), scenes, saved.at)


def _restored_example(saved: _Example) -> Dataset:
    require(saved.example in EXAMPLES, "an example is unknown")
    data = EXAMPLES[saved.example]()
    return replace(data, test=_test_mask(saved.test_rows, len(data)))


def _test_mask(rows: list[int], count: int) -> Mask:
    require(all(0 <= row < count for row in rows), "a test row does not exist")
    test = np.zeros(count, bool)
    test[rows] = True
    return test


def _restored(data: _Data) -> Dataset:
    count, width, classes = len(data.X), len(data.features), len(data.classes)
    require(width >= 2, "a dataset has fewer than two features")
    require(2 <= classes <= MAX_CLASSES, f"a dataset must have 2 to {MAX_CLASSES} classes")
    decode = msgspec.json.Decoder(list[float | None]).decode
    parts = [np.empty((0, width))]
    for part in batches(count, _CELLS // width):
        rows = [decode(row) for row in data.X[part]]
        require(all(len(row) == width for row in rows), "a row does not match the features")
        parts.append(np.array(rows, float))
    X, y = np.concatenate(parts), np.array(data.y, np.intp)
    require(not np.any(np.abs(X) > LARGEST_VALUE), "a value is too large")
    require(len(y) == count and np.all((y >= 0) & (y < classes)), "the labels do not match")
    if data.recipe:
        require(data.recipe.generator in GENERATORS, "the generator is unknown")
        require(
            generator_of(data.recipe).sample(1, 0)[0].size == width, "the generator does not match"
        )
    require(
        not data.image or (min(data.image) > 0 and data.image[0] * data.image[1] == width),
        "the pictures do not match the features",
    )
    test = _test_mask(data.test_rows, count)
    return Dataset(
        X, y, test, data.features, data.classes, data.label, data.source, data.recipe, data.image
    )


def _restored_scene(saved: _Scene, datasets: list[Dataset], version: int) -> Scene:
    require(0 <= saved.dataset < len(datasets), "a scene's dataset is missing")
    check_scene(scene := Scene(datasets[saved.dataset], **_shared_fields(saved)))
    return without_common_scale(scene) if version < 3 else scene
