"""Unlimited undo that stores the rows an edit changed, not a copy of the data."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Indices
from algorithms.rows import unchanged_rows

from .dataset import Dataset
from .document import Document, Scene

# What undo leaves as it is. The sights go back only with a step that changed the view itself.
_PANELS = ("panel", "toggled", "cover_dimension", "pca_step", "pca_reference", "turn", "third")
_SIGHTS = ("view", "probe", "direction", "highlight", "resample")


def _arrays(dataset: Dataset) -> tuple[NDArray[Any], ...]:
    return dataset.X, dataset.y, dataset.test


def _with_arrays(dataset: Dataset, arrays: list[NDArray[Any]]) -> Dataset:
    X, y, test = arrays
    return replace(dataset, X=X, y=y, test=test)


@dataclass(frozen=True, eq=False)
class _Patch:
    """Turns one scene into another."""

    target: Scene  # with only the rows that the source lacks
    removed: Indices | None  # rows of the source; None when the target is whole
    inserted: Indices  # rows of the target
    moves_view: bool

    @classmethod
    def between(cls, source: Scene | None, target: Scene, moves_view: bool) -> "_Patch":
        if source is None or source.dataset.X.shape[1] != target.dataset.X.shape[1]:
            return cls(target, None, np.empty(0, np.intp), True)
        old, new = _arrays(source.dataset), _arrays(target.dataset)
        if all(a is b for a, b in zip(old, new, strict=True)):
            removed = inserted = np.empty(0, np.intp)
        else:
            removed, inserted = (np.flatnonzero(~kept) for kept in unchanged_rows(old, new))
        rows = _with_arrays(target.dataset, [array[inserted] for array in new])
        return cls(replace(target, dataset=rows), removed, inserted, moves_view)

    def apply(self, source: Scene | None) -> Scene:
        if source is None or self.removed is None:
            return self.target
        arrays = list(_arrays(source.dataset))
        if len(self.removed) or len(self.inserted):
            places = self.inserted - np.arange(len(self.inserted))
            arrays = [
                np.insert(np.delete(array, self.removed, axis=0), places, rows, axis=0)
                for array, rows in zip(arrays, _arrays(self.target.dataset), strict=True)
            ]
        kept = {name: getattr(source, name) for name in _PANELS + _SIGHTS * (not self.moves_view)}
        return replace(self.target, dataset=_with_arrays(self.target.dataset, arrays), **kept)


@dataclass(frozen=True, eq=False)
class _Step:
    text: str
    state: int  # the state that the step leads to
    patches: tuple[_Patch, ...]


def _scene(document: Document, index: int) -> Scene | None:
    return document.scenes[index] if index < len(document.scenes) else None


class History:
    """`state` names the current content: it returns to the same number after an undo."""

    def __init__(self) -> None:
        self.state = self._newest = 0
        self._past: list[_Step] = []
        self._future: list[_Step] = []

    @property
    def undo_text(self) -> str:
        return self._past[-1].text if self._past else ""

    @property
    def redo_text(self) -> str:
        return self._future[-1].text if self._future else ""

    def record(self, text: str, before: Document, after: Document, moves_view: bool) -> None:
        self._past.append(self._way_back(text, after, before, moves_view))
        self._future.clear()
        self.state = self._newest = self._newest + 1

    def undo(self, document: Document) -> Document:
        return self._travel(document, self._past, self._future)

    def redo(self, document: Document) -> Document:
        return self._travel(document, self._future, self._past)

    def _travel(self, document: Document, ahead: list[_Step], behind: list[_Step]) -> Document:
        if not ahead:
            return document
        step = ahead.pop()
        reached = Document(tuple(p.apply(_scene(document, i)) for i, p in enumerate(step.patches)))
        moves_view = any(patch.moves_view for patch in step.patches)
        behind.append(self._way_back(step.text, reached, document, moves_view))
        self.state = step.state
        return reached

    def _way_back(self, text: str, source: Document, target: Document, moves_view: bool) -> _Step:
        patches = tuple(
            _Patch.between(_scene(source, index), scene, moves_view)
            for index, scene in enumerate(target.scenes)
        )
        return _Step(text, self.state, patches)
