"""Writes a Python script that repeats a scene's fit. Users' text enters it only through `repr`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from textwrap import fill

import numpy as np

from algorithms.errors import Refusal
from algorithms.models.estimator import Estimator
from algorithms.models.source import STANDARDISING, Source, call
from gui.core.analysis.pipeline import fit
from gui.core.analysis.reduction import Inputs, reduced
from gui.core.analysis.result import Fitted
from gui.core.analysis.sample import Sample
from gui.core.document.pane import ModelSpec
from gui.core.document.scene import Scene

from .datasets import load_dataset
from .disk import writing

MOST_VALUES = 2000  # more would bury the code
_POLYNOMIAL = "sklearn.preprocessing.PolynomialFeatures"


class Script:
    """A scene's fit as code. The scene is fitted here, so keep off the GUI thread.

    Few points are written into the script. More are read from the one of `files` that still holds
    them; failing that, `needs_data_file` is true, and `write_data` must come before `text`.
    """

    def __init__(self, scene: Scene, files: Iterable[Path] = ()) -> None:
        inputs = Inputs.of(scene)
        result = fit(inputs.sample(), scene.spec)
        everything = range(len(scene.dataset.features))
        self._sample = Sample.of(scene.dataset, everything if inputs.reduction else inputs.columns)
        self._names = [scene.dataset.features[column] for column in self._sample.columns]
        self._has_classes = scene.pane.has_classes
        if self._has_classes:
            self._model = _projection(inputs) + _stages(scene.spec)
        elif inputs.reduction:
            raise Refusal("A curve through components has no script; export the components.")
        else:
            self._model = Source()
        self._threshold = result.threshold if isinstance(result, Fitted) else None
        if self._threshold and not result.core.is_external:
            # scikit-learn's equal of a model may give its scores another scale.
            self._model += Estimator.source_for_script(result.core)
        else:
            self._model += result.at_step(scene.step).core.source_for_script()
        run, step = result.run, scene.step
        is_paused = run and step is not None and min(step, run.length) != run.result_step
        self._step = step if is_paused else None
        if self._step is not None and result.core.is_external:
            raise Refusal("The script repeats the whole fit; go to the end of the timeline first.")
        is_small = self._sample.X.size <= MOST_VALUES
        self._data = self._written_out() if is_small else self._read_from(files)

    @property
    def needs_data_file(self) -> bool:
        return self._data is None

    def write_data(self, path: Path) -> None:
        """Write the points to an .npz, for the script to load."""
        with writing(path) as stream:
            np.savez(stream, X=self._sample.X, y=self._sample.y, is_test=self._sample.test)
        lines = (
            f"data = np.load({str(path.resolve())!r})",
            'X, y, test = data["X"], data["y"], data["is_test"]',
        )
        self._data = Source(preamble=(self._class_names(), *lines))

    def text(self) -> str:
        assert self._data
        fitting = self._classifying() if self._has_classes else self._curve_fitting()
        parts = self._data, self._model, fitting
        imports = _merged(["import numpy as np", *(line for p in parts for line in p.imports)])
        blocks = imports, self._data.preamble, (*self._model.preamble, *fitting.preamble)
        return "\n\n".join(map("\n".join, blocks)) + "\n"

    def _class_names(self) -> str:
        return f"classes = {list(self._sample.dataset.classes)!r}  # y holds indices into these"

    def _written_out(self) -> Source:
        sample = self._sample
        lines = [f"features = {self._names!r}", f"X = np.array({_listed(sample.X.tolist())})"]
        if self._has_classes:
            lines += [self._class_names(), f"y = np.array({_listed(sample.y.tolist())})"]
        if sample.test.any():
            rows = _listed(np.flatnonzero(sample.test).tolist())
            lines.append(f"test = np.isin(np.arange(len(X)), {rows})")
        return Source(preamble=tuple(lines))

    def _read_from(self, files: Iterable[Path]) -> Source | None:
        """Return the code that reads the points from their file, if one gives just these."""
        sample, data = self._sample, self._sample.dataset
        is_all = sample.columns == tuple(range(len(data.features)))
        # A wide table's features are left unnamed, so that the script stays short.
        features = None if is_all and len(self._names) > 8 else self._names
        if features and any("," in name for name in features):
            return None
        for path in files:
            with suppress(Refusal):
                if path.name == data.source and path.is_file():
                    found = load_dataset(path, data.label, features).dataset
                    read = Sample.of(found, range(len(found.features)))
                    pairs = (read.X, sample.X), (read.y, sample.y), (read.test, sample.test)
                    if found.classes == data.classes and all(np.array_equal(*p) for p in pairs):
                        return self._reading(path, features)
        return None

    def _reading(self, path: Path, features: list[str] | None) -> Source:
        chosen = f", features={features!r}" if features else ""
        label = self._sample.dataset.label
        lines = [
            f"data = read({str(path.resolve())!r}, label={label!r}{chosen})",
            "classes = data.classes  # y holds indices into these",
            "X, y, test = data.X, np.array([classes.index(label) for label in data.y]), data.test",
        ]
        if self._sample.left_out:
            lines.append("complete = ~np.isnan(X).any(axis=1)")
            lines.append("X, y, test = X[complete], y[complete], test[complete]")
        return Source(imports=("from boundarylab import read",), preamble=tuple(lines))

    def _parts(self) -> dict[str, str]:
        """Return the subscript that picks the training rows, and that for any test rows."""
        if self._sample.test.any():
            return {"Training": "[~test]", "Test": "[test]"}
        return {"Training": ""}

    def _classifying(self) -> Source:
        steps, parts = self._model.steps, self._parts()
        is_pipeline, training = len(steps) > 1, parts["Training"]
        if is_pipeline:
            lines = ["model = make_pipeline(", *(f"    {step}," for step in steps), ")"]
        else:
            lines = [f"model = {steps[0]}"]
        lines.append(f"model.fit(X{training}, y{training})")
        if self._step is not None and is_pipeline:
            lines.append(f'model.steps[-1] = ("paused", model[-1].at_step({self._step}))')
        elif self._step is not None:
            lines.append(f"model = model.at_step({self._step})")
        imports = ["from sklearn.pipeline import make_pipeline"] if is_pipeline else []
        if self._threshold:
            imports.append("from boundarylab.algorithms import Thresholded")
            moved = f"positive={self._threshold.positive}, threshold={self._threshold.value!r}"
            lines.append(
                f'model.steps[-1] = ("thresholded", Thresholded(model[-1], {moved}))'
                if is_pipeline
                else f"model = Thresholded(model, {moved})"
            )
        for name, rows in parts.items():
            lines.append(f'print("{name} accuracy:", np.mean(model.predict(X{rows}) == y{rows}))')
        return Source(imports=tuple(imports), preamble=tuple(lines))

    def _curve_fitting(self) -> Source:
        parts = self._parts()
        training = parts["Training"]
        lines = ["x, y = X.T", f"model = {self._model.steps[0]}.fit(x{training}, y{training})"]
        for name, rows in parts.items():
            squares = f"(model.predict(x{rows}) - y{rows}) ** 2"
            lines.append(f'print("{name} RMS error:", np.sqrt(np.mean({squares})))')
        return Source(preamble=tuple(lines))


def _projection(inputs: Inputs) -> Source:
    """Return the steps from all the features to the components that the classifier sees."""
    if (reduction := inputs.reduction) is None:
        return Source()
    projection, columns = reduced(inputs.data, reduction).projection, list(inputs.columns)
    source = (STANDARDISING if reduction.standardise else Source()) + projection.source_for_script()
    # A fresh fit makes each component's largest weight positive; the window avoids sudden flips.
    anchors = projection.anchors()
    signs = [int(np.sign(projection.components[c, anchors[c]])) for c in columns]
    if min(signs) < 0:
        return source + _function(f"Z: Z[:, {columns}] * {signs}")
    if columns != list(range(reduction.components)):
        return source + _function(f"Z: Z[:, {columns}]")
    return source


def _stages(spec: ModelSpec) -> Source:
    scaling = STANDARDISING if spec.standardised else Source()
    match spec.terms:
        case "linear":
            return scaling
        case "product":
            terms = call(_POLYNOMIAL, interaction_only=True, include_bias=False)
        case "squares":
            terms = _function("X: np.hstack([X, X**2])")
        case degree:
            terms = call(_POLYNOMIAL, degree=int(degree), include_bias=False)
    return scaling + terms + scaling


def _function(code: str) -> Source:
    steps = (f"FunctionTransformer(lambda {code})",)
    return replace(call("sklearn.preprocessing.FunctionTransformer"), steps=steps)


def _listed(values: Sequence[object]) -> str:
    """Return a list of numbers, or of rows of them, in lines that break between its items."""
    if len(whole := repr(values)) < 60:
        return whole
    items = " ".join(repr(value).replace(" ", "_") + "," for value in values)
    lines = fill(items, 96, initial_indent="    ", subsequent_indent="    ", break_long_words=False)
    return f"[\n{lines.replace('_', ' ')}\n]"


def _merged(imports: list[str]) -> list[str]:
    """Return the statements in order, with one for each module."""
    names: dict[str, list[str]] = {}
    for statement in sorted(set(imports), key=lambda line: (line.startswith("from"), line)):
        start, _, name = statement.rpartition("import ")
        names.setdefault(f"{start}import " if start else statement, []).append(name)
    return [key + ", ".join(found) if key.endswith(" ") else key for key, found in names.items()]
