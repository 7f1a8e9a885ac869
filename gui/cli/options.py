"""From a command's options to the data and the document that they describe."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from algorithms import scikit_learn
from algorithms.basis import BASIS
from algorithms.catalogue import MODELS
from algorithms.errors import Refusal
from algorithms.generators import GENERATORS
from algorithms.models.parameters import Parameter, Value, spelled_as, whole_number
from algorithms.projections import PROJECTIONS
from algorithms.user_code.classifier import UserClassifier
from algorithms.user_code.loading import absolute_id, load
from algorithms.user_code.script import split_id
from gui.core.analysis.reduction import project, reduced
from gui.core.document import edits, scene_edits
from gui.core.document.dataset import Dataset, Recipe
from gui.core.document.document import Document
from gui.core.document.feature_edits import fill_gaps, fit_components
from gui.core.document.scene import Scene
from gui.core.document.settings import parse_setting
from gui.core.io import blab
from gui.core.io.datasets import load_dataset
from gui.core.io.datasets.accounting import Account
from gui.core.io.datasets.matching import NoClassColumn
from gui.core.io.datasets.table import find_name, name_key
from gui.core.io.disk import FileError
from gui.core.io.second_file import with_test_file
from gui.core.pictures.summary import stopped_sentence
from gui.core.pictures.text import counted

from .thresholds import with_threshold

_STANDARDISE = Parameter(False, "", "")


def read(options: Namespace) -> tuple[Dataset, Document]:
    """Return the chosen columns, and a document that shows them with the chosen classifier.

    What became of the other columns is put in `options.account`.
    """
    options.account = Account()
    classifier = classifier_id(options.classifier) if getattr(options, "classifier", None) else None
    names = options.features.split(",") if options.features else None
    if blab.is_blab(options.file):
        if options.labels:
            raise FileError(f"{options.file.name} has its own labels.")
        if options.sheet is not None:
            raise FileError(f"{options.file.name} has no sheets to choose from.")
        document = blab.load_document(options.file)
        document = _scene_picked(document, options)
        data = document.scene.dataset
        if options.label:
            find_name(options.file.name, "class column", [data.label], options.label)
        if names:
            whole = {name_key(it.name): it.columns for it in data.categories}
            find = partial(find_name, options.file.name, "feature", data.features)
            columns = [at for name in names for at in whole.get(name_key(name)) or [find(name)]]
            features = tuple(data.features[c] for c in columns)
            cells = np.argwhere(data.is_filled[:, columns])
            data = replace(data, X=data.X[:, columns], features=features, filled=cells)
    else:
        found = load_dataset(
            options.file,
            options.label,
            names,
            options.sheet,
            options.labels,
            options.encoding,
            needs_class=_needs_class(options, classifier),
        )
        document, data = _scene_picked(Document(), options), found.dataset
        options.notes += found.notes
        options.account = found.account
    scene = document.scene
    if options.test:
        data = _with_test_rows(data, options)
    elif options.test_labels:
        raise Refusal("--test-labels needs --test.")
    if getattr(options, "fill_gaps", False):
        filled = fill_gaps(Scene(data)).dataset
        if data is scene.dataset:  # the same rows and features, so the saved view still suits
            scene = replace(scene, dataset=filled)
        data = filled
    if data is not scene.dataset:
        if scene.annotations:
            options.notes.append("The annotations are left out, since the data was changed.")
        saved, scene = scene.panes, edits.use_dataset(scene, data)
        if blab.is_blab(options.file):  # a table starts as it does in the window
            scene = replace(scene, panes=saved)
    if "set" not in options:
        return data.without_filler(), document
    scene = configured(scene, classifier, options.set)
    scene = with_threshold(scene, options)
    if options.project:
        data, scene = _projected(scene, options)
    elif options.components is not None:
        raise Refusal("--components needs --project.")
    return data.without_filler(), scene_edits.keep_all(document.showing(scene))


def _needs_class(options: Namespace, classifier: str | None) -> bool:
    """Return whether the command needs a class column, as curve fitting and PCA do not."""
    if classifier:
        return edits.choose_classifier(Scene(), classifier).pane.has_classes
    method = getattr(options, "project", None)
    if method is None or PROJECTIONS[method].uses_labels:
        return True
    return options.command == "evaluate" or getattr(options, "predictions", False)


def _with_test_rows(data: Dataset, options: Namespace) -> Dataset:
    try:
        joined = with_test_file(
            data,
            options.test,
            labels=options.test_labels,
            unused=options.account.unused,
            encoding=options.encoding,
        )
    except NoClassColumn as error:
        raise FileError(f"{error} Give a file of its labels with --test-labels.") from None
    options.notes += joined.notes
    return joined.dataset


def _scene_picked(document: Document, options: Namespace) -> Document:
    if options.scene is None:
        return scene_edits.as_saved(document)
    if not 1 <= options.scene <= len(document.groups):
        scenes = counted(len(document.groups), "scene")
        raise Refusal(f"{options.file.name} has {scenes}, so there is no scene {options.scene}.")
    pages = document.revealed(with_answers=not getattr(options, "no_answers", False))
    return Document((scene_edits.undescribed(pages[options.scene - 1]),))


def _projected(scene: Scene, options: Namespace) -> tuple[Dataset, Scene]:
    """Return the components as a dataset, and the scene that shows them and fits them."""
    count = 2 if options.components is None else whole_number("--components", options.components, 1)
    standardise = scene.pane.standardise.get(scene.pane.classifier, False)
    scene = fit_components(project(scene, options.project, standardise, count), count)
    assert scene.view.reduction
    found = reduced(scene.dataset, scene.view.reduction)
    data = found.dataset
    if found.projection.stopped:
        options.notes.append(stopped_sentence(found.projection.title))
    return replace(data, X=data.X[:, :count], features=data.features[:count]), scene


def classifier_id(name: str) -> str:
    """Return the id of the model that --classifier names, which is on offer from then on."""
    if split_id(name):
        name = absolute_id(name)
        MODELS.register(name, load(name))
    elif name.startswith(scikit_learn.PREFIX):
        MODELS.offer(scikit_learn.model_type(name))
    elif name not in MODELS:
        raise Refusal(
            f"There is no classifier “{name}”; there are {', '.join(MODELS)}, "
            "scikit-learn's, such as sklearn.svm.NuSVC, and your own, such as mine.py."
        )
    return name


def configured(scene: Scene, classifier: str | None, settings: Sequence[str]) -> Scene:
    """Return the scene with the model of this id, if any, and with each NAME=VALUE set."""
    if classifier:
        scene = edits.choose_classifier(scene, classifier)
    if settings and issubclass(kind := scene.pane.kind, UserClassifier) and kind.failure:
        raise kind.failure  # so its parameters are unknown
    known = {**scene.pane.kind.parameters(), "standardise": _STANDARDISE, "basis": BASIS}
    for setting in settings:
        name, value = _setting(setting, known, scene.pane.classifier)
        if name == "standardise":
            scene = edits.set_standardise(scene, bool(value))
        elif name == "basis":
            scene = edits.set_basis(scene, str(value))
        else:
            scene = edits.set_parameter(scene, name, value)
    return scene


def recipe_of(options: Namespace) -> Recipe:
    """Return the generator that the options name, with each NAME=VALUE set."""
    known, settings = GENERATORS[options.generator].parameters(), {}
    for setting in options.set:
        name, value = _setting(setting, known, options.generator)
        settings[name] = value
    return Recipe(options.generator, tuple(sorted(settings.items())))


def _setting(setting: str, known: Mapping[str, Parameter], owner: str) -> tuple[str, Value]:
    name, has_value, text = (part.strip() for part in setting.partition("="))
    name = spelled_as(name, known)
    if not has_value or name not in known:
        raise Refusal(
            f"--set {setting} is not NAME=VALUE with a name that {owner} has: {', '.join(known)}."
        )
    return name, known[name].checked(name, parse_setting(f"--set {name}", text, known[name]))
