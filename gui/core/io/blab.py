"""Boundary Lab's own files: a Document as JSON. docs/files.md describes the format."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from algorithms.arrays import LARGEST_VALUE, Mask
from algorithms.errors import Refusal
from algorithms.generators import GENERATORS
from algorithms.progress import batches
from gui.core.analysis.examples import EXAMPLES, credited_name
from gui.core.analysis.generating import generator_of
from gui.core.document.card_state import CardState
from gui.core.document.dataset import MAX_CLASSES, Dataset, Recipe
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.document.slide_image import SlideImage, require_room
from gui.core.pictures.cards import panel_cards

from . import course
from .checks import check_scene, require
from .disk import FileError, reading, writing
from .migration import regrouped, without_common_scale
from .stored_images import restored_image, write_beside, write_list
from .user_files import with_absolute_paths, with_relative_paths

SUFFIX = ".blab"
FORMAT = 3
_CELLS = 50_000  # converted at a time, so that the window is never kept waiting


_Fields = dict[str, Any]


class _Header(msgspec.Struct):
    format: int


class _Example(msgspec.Struct, forbid_unknown_fields=True):
    """Other people's data is named, not copied, in the lessons that come with the app."""

    example: str
    test_rows: list[int]


class _Data(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    features: tuple[str, ...]
    classes: tuple[str, ...]
    label: str
    source: str
    X: list[msgspec.Raw]
    y: list[int]
    test_rows: list[int]
    recipe: Recipe | None
    image: tuple[int, int] | None
    filled_cells: list[int] = []


class _File(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    format: int
    scenes: list[_Fields]
    datasets: list[_Data]
    examples: list[_Example] = []  # they are numbered on from the datasets
    lesson: bool = False
    changed: list[tuple[int, _Fields]] = []  # only in a recovery file: scenes as they are now
    at: int = 0
    images: list[msgspec.Raw] = []


def is_blab(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_document(document: Document, path: Path, images_beside: bool = False) -> None:
    """Write the file. With `images_beside`, saving again does not write the pictures again."""
    images = {image: at for at, image in enumerate(document.images)}
    datasets = list(dict.fromkeys(it.dataset for it in (*document.prepared, *document.scenes)))
    is_course = path.resolve().parent == course.FOLDER.resolve()
    examples = {data: name for data in datasets if is_course and (name := credited_name(data))}
    own = [data for data in datasets if data not in examples]
    datasets = [*own, *examples]

    def stored(scene: Scene) -> _Fields:
        scene = with_relative_paths(scene, path.parent)
        cards = {state.key: state for state in scene.cards}
        slide = vars(scene.slide) | {"image": images[it] if (it := scene.slide.image) else None}
        dataset = datasets.index(scene.dataset)
        return vars(scene) | {"dataset": dataset, "cards": cards, "slide": slide}

    scenes = [stored(scene) for scene in document.prepared or document.scenes]
    pairs = enumerate(zip(document.scenes, document.prepared, strict=False))
    changed = [(at, stored(now)) for at, (now, prepared) in pairs if now != prepared]
    saved = _File(
        FORMAT,
        scenes,
        [_stored(dataset) for dataset in own],
        [_Example(name, np.flatnonzero(data.test).tolist()) for data, name in examples.items()],
        lesson=document.is_lesson,
        changed=changed,
        at=document.at,
    )
    content = msgspec.json.encode(saved, order="deterministic")
    if images_beside:
        write_beside([*images], path)
    with writing(path) as stream:
        stream.write(memoryview(content)[:-1])
        if images:
            stream.write(b',"images":')
            write_list([*images], stream, with_data=not images_beside)
        stream.write(b"}")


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
        return _restored_document(msgspec.json.decode(content, type=_File), path)
    except FileError:
        raise
    except (ValueError, OverflowError, RecursionError, msgspec.MsgspecError) as error:
        cause = str(error).rstrip(".")
        raise FileError(f"{path.name} is damaged or is no Boundary Lab file: {cause}.") from error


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
        np.flatnonzero(data.is_filled).tolist(),
    )


def _restored_document(saved: _File, path: Path) -> Document:
    places = range(len(saved.scenes))
    require(len(places) > 0, "it has no scene")
    require(all(at in places for at in (saved.at, *dict(saved.changed))), "a scene is missing")
    datasets = [*map(_restored, saved.datasets), *map(_restored_example, saved.examples)]
    images = [restored_image(it, path) for it in saved.images]
    require_room(images)

    def restored(scene: _Fields) -> Scene:
        found = _restored_scene(scene, datasets, images, saved.format)
        return with_absolute_paths(found, path.parent)

    scenes = tuple(map(restored, saved.scenes))
    require(not scenes[0].slide.is_reveal, "it starts with a reveal")
    if not (saved.lesson or len(scenes) > 1 or scenes[0].slide.title or scenes[0].slide.caption):
        return Document(scenes)
    changed = {at: restored(scene) for at, scene in saved.changed}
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
    require(len(y) == count and np.all((y >= -1) & (y < classes)), "the labels do not match")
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
    require(all(0 <= cell < X.size for cell in data.filled_cells), "a filled cell does not exist")
    filled = np.column_stack(np.divmod(np.unique(np.array(data.filled_cells, np.intp)), width))
    names = data.features, data.classes, data.label, data.source
    return Dataset(X, y, test, *names, data.recipe, data.image, filled)


def _restored_scene(
    saved: _Fields, datasets: list[Dataset], images: list[SlideImage], version: int
) -> Scene:
    from .estimators import with_estimators  # not at launch

    saved = regrouped(saved) if version < 3 else dict(saved)
    index = msgspec.convert(saved.pop("dataset", None), int)
    require(0 <= index < len(datasets), "a scene's dataset is missing")
    panel_cards()  # whose files declare most of the states
    cards = _converted(msgspec.convert(saved.pop("cards", {}), _Fields), CardState.types)
    cards_in_use = frozenset(state for state in cards.values() if state != type(state)())
    slide = msgspec.convert(saved.get("slide", {}), _Fields)
    at = msgspec.convert(slide.get("image"), int | None)
    require(at is None or 0 <= at < len(images), "a scene's picture is missing")
    saved["slide"] = slide | {"image": None}
    parts = _converted(saved, {field.name: field.type for field in fields(Scene)})
    parts["slide"] = replace(parts["slide"], image=None if at is None else images[at])
    scene = with_estimators(Scene(datasets[index], cards=cards_in_use, **parts))
    check_scene(scene)
    return without_common_scale(scene) if version < 3 else scene


def _converted(saved: _Fields, types: _Fields) -> _Fields:
    """Return each value as the type that its key has."""
    values = {}
    for key, value in saved.items():
        require(key in types, f"“{key}” is no part of a scene")
        try:
            values[key] = msgspec.convert(value, types[key])
        except msgspec.ValidationError as error:
            raise Refusal(
                f"a scene's “{key}” is out of range or of the wrong type ({error})"
            ) from error
    return values
