"""Opens the window from a script or a notebook. Qt is imported only then."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from algorithms import scikit_learn
from algorithms.arrays import Floats, Labels
from algorithms.catalogue import MODELS
from algorithms.errors import Refusal
from algorithms.models.any_estimator import defaults_of, from_instance
from algorithms.models.parameters import Value
from algorithms.models.source import public_name
from gui.cli.options import classifier_id
from gui.core.analysis.best_features import with_table
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.io import blab
from gui.core.io.datasets.variables import label_values

from . import host
from .inputs import data_from

if TYPE_CHECKING:
    from gui.window import Window


class Lab:
    """A window that `show` has opened. Its points can still be read after it has closed."""

    def __init__(self, document: Document, labels: Sequence[Any]) -> None:
        self._data, self._labels = document.scene.dataset, {str(it): it for it in labels}
        self._window: Window | None = None

    @property
    def X(self) -> Floats:
        """A copy of the points as they are now, test points included, unlabelled ones not."""
        return np.delete(self._data.without_filler().X, self._data.unlabelled, axis=0)

    @property
    def y(self) -> Labels:
        """Each point's label: as it was given, or the class's name once classes are new."""
        names, y = self._data.classes, np.delete(self._data.y, self._data.unlabelled)
        if all(name in self._labels for name in names):
            return np.array([self._labels[name] for name in names])[y]
        return np.asarray(label_values(self._data, np.array(names, str))[y])

    @property
    def is_open(self) -> bool:
        return self._window is not None

    def close(self) -> None:
        """Close the window, which first asks about any unsaved work."""
        if self._window and self._window.isVisible():
            self._window.close()

    def __repr__(self) -> str:
        return f"<Boundary Lab: {len(self._data):,} points, {'open' if self.is_open else 'closed'}>"

    def _open(self, document: Document, path: Path | None) -> None:
        self._window = window = host.new_window(self._closed)
        session, is_own = window.session, path is not None and blab.is_blab(path)
        session.changed.connect(lambda: setattr(self, "_data", session.scene.dataset))
        session.load(document, path.stem if path else "Untitled", path if is_own else None)
        session.inputs.update(filter(None, [path]))
        window.show()
        if is_own:
            window.documents.user_files.ask_to_run(document)
        window.begin(None)

    def _closed(self) -> None:
        self._window = None


def show(data: Any = None, y: Any = None, *, label: Any = None, classifier: Any = None) -> Lab:
    """Open the window. In a script, wait until it closes; in IPython and Jupyter, return at once.

    Parameters
    ----------
    data : DataFrame, array-like of shape (points, features), str or Path, optional
        The points, or a dataset or `.blab` file. Without any, the canvas is empty.
    y : array-like of shape (points,), optional
        The labels.
    label : optional
        The class column of a DataFrame or a file.
    classifier : optional
        An id such as "fisher" or "sklearn.svm.NuSVC", one of our models, or any object with `fit`
        and `predict`. The window fits copies, which see the classes as 0, 1, 2 …

    Returns
    -------
    Lab
        With `X` and `y`, the points as they are now.

    Raises
    ------
    ValueError
        If the data or the classifier cannot be used.
    RuntimeError
        If there is no display.
    """
    path = Path(data).expanduser() if isinstance(data, str | PathLike) else None
    with host.settings_kept():
        document, labels = _document(data, y, label, path)
        if classifier is not None:
            id, settings = _model(classifier)
            scene = edits.set_parameters(edits.choose_classifier(document.scene, id), settings)
            if not isinstance(classifier, str):  # an object does not standardise in Python either
                scene = edits.set_standardise(scene, False)
            document = document.showing(scene)
        lab = Lab(document, labels)
        lab._open(document, path)
        if not host.runs_in_background():
            host.wait(lambda: not lab.is_open, lab.close)
    return lab


def _document(data: Any, y: Any, label: Any, path: Path | None) -> tuple[Document, list[Any]]:
    """Return the document to show, and its classes' labels as the caller has them."""
    if data is None:
        if y is not None or label is not None:
            raise Refusal("Labels need points; give the data first.")
        return Document(), []
    if path and blab.is_blab(path) and y is None and label is None:
        return blab.load_document(path), []
    found = data_from(data, y, label)
    return Document((with_table(Scene(), found.dataset()),)), found.classes


def _model(classifier: Any) -> tuple[str, Mapping[str, Value]]:
    """Return the id and the settings that stand for the caller's classifier."""
    if isinstance(classifier, str):
        return classifier_id(classifier), {}
    if isinstance(classifier, type):
        classifier = classifier()
    for id, model_type in MODELS.items():
        if type(classifier) is model_type.factory:
            return id, classifier.settings()
    factory = from_instance(classifier)
    with suppress(Refusal):  # under its public name, a saved file can bring it back
        return _as_listed(classifier, factory().settings())
    MODELS.register(id := f"{factory.title} from Python {secrets.token_hex(2)}", factory)
    return id, {}


def _as_listed(estimator: Any, settings: Mapping[str, Value]) -> tuple[str, Mapping[str, Value]]:
    """Return a listed estimator's id and settings. Refuse one that they do not describe."""
    kind = type(estimator)
    id = public_name(kind)
    if not id.startswith(scikit_learn.PREFIX) or scikit_learn.classifiers().get(id) is not kind:
        raise Refusal("It is not listed.")
    listed = scikit_learn.model_type(id).factory.configured(settings)
    given, usual = estimator.get_params(deep=False), defaults_of(kind)
    if any(repr(given[name]) != repr(usual[name]) for name in given.keys() - settings.keys()):
        raise Refusal("It has a setting that is not plain.")
    return classifier_id(id), listed.settings()
