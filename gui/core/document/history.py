"""Unlimited undo that stores the rows an edit changed, not a copy of the data."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Indices
from algorithms.rows import unchanged_rows

from .dataset import Dataset
from .document import Document
from .scene import Scene


class UndoScope(IntEnum):
    """How much an undo step puts back."""

    CONTENT = 0  # of one scene
    VIEW = 1  # and where that scene looks
    SCENES = 2  # all of them, and their order


def _arrays(dataset: Dataset) -> tuple[NDArray[Any], ...]:
    return dataset.X, dataset.y, dataset.test


def _with_arrays(dataset: Dataset, arrays: list[NDArray[Any]]) -> Dataset:
    X, y, test = arrays
    return replace(dataset, X=X, y=y, test=test)


@dataclass(frozen=True, eq=False)
class _Patch:
    """Turns one scene of a document into another."""

    at: int
    target: Scene  # with only the rows that the source lacks
    removed: Indices  # rows of the source
    inserted: Indices  # rows of the target
    moves_view: bool

    @classmethod
    def between(cls, source: Scene, target: Scene, at: int, moves_view: bool) -> "_Patch":
        old, new = _arrays(source.dataset), _arrays(target.dataset)
        if all(a is b for a, b in zip(old, new, strict=True)):
            removed = inserted = np.empty(0, np.intp)
        else:
            removed, inserted = (np.flatnonzero(~kept) for kept in unchanged_rows(old, new))
        rows = _with_arrays(target.dataset, [array[inserted] for array in new])
        return cls(at, replace(target, dataset=rows), removed, inserted, moves_view)

    def apply(self, document: Document) -> Document:
        document = replace(document, at=self.at)
        source = document.scene
        arrays = list(_arrays(source.dataset))
        if len(self.removed) or len(self.inserted):
            places = self.inserted - np.arange(len(self.inserted))
            arrays = [
                np.insert(np.delete(array, self.removed, axis=0), places, rows, axis=0)
                for array, rows in zip(arrays, _arrays(self.target.dataset), strict=True)
            ]
        target = replace(self.target, dataset=_with_arrays(self.target.dataset, arrays))
        return document.showing(source.restoring(target, self.moves_view))


@dataclass(frozen=True, eq=False)
class _Step:
    text: str
    state: int  # the state that the step leads to
    way: _Patch | Document  # the whole document, where more changes than one scene's rows


class History:
    """The steps to undo and redo. `state` numbers the content, and an undo brings it back."""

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

    def record(self, text: str, before: Document, after: Document, scope: UndoScope) -> None:
        way: _Patch | Document = before
        if (
            scope != UndoScope.SCENES
            and before.scene.dataset.X.shape[1] == after.scene.dataset.X.shape[1]
        ):
            way = _Patch.between(after.scene, before.scene, before.at, scope == UndoScope.VIEW)
        self._past.append(_Step(text, self.state, way))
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
        way = step.way
        back: _Patch | Document
        if isinstance(way, Document):
            reached, back = way, document
        else:
            reached = way.apply(document)
            back = _Patch.between(reached.scene, document.scenes[way.at], way.at, way.moves_view)
        behind.append(_Step(step.text, self.state, back))
        self.state = step.state
        return reached
