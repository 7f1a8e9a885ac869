"""Unlimited undo that stores the rows an edit changed, not a copy of the data."""

from collections.abc import Mapping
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

    CONTENT = 0  # of one scene and its reveals
    VIEW = 1  # and where that scene looks
    SCENES = 2  # all of them, and their order


def _arrays(dataset: Dataset) -> tuple[NDArray[Any], ...]:
    return dataset.X, dataset.y, dataset.test


def _with_arrays(dataset: Dataset, arrays: list[NDArray[Any]]) -> Dataset:
    X, y, test = arrays
    return replace(dataset, X=X, y=y, test=test)


@dataclass(frozen=True, eq=False)
class _Patch:
    """Turns one scene into another."""

    target: Scene  # with only the rows that the source lacks
    removed: Indices  # rows of the source
    inserted: Indices  # rows of the target
    moves_view: bool

    @classmethod
    def between(cls, source: Scene, target: Scene, moves_view: bool) -> "_Patch":
        old, new = _arrays(source.dataset), _arrays(target.dataset)
        if all(a is b for a, b in zip(old, new, strict=True)):
            removed = inserted = np.empty(0, np.intp)
        else:
            removed, inserted = (np.flatnonzero(~kept) for kept in unchanged_rows(old, new))
        rows = _with_arrays(target.dataset, [array[inserted] for array in new])
        return cls(replace(target, dataset=rows), removed, inserted, moves_view)

    def apply(self, source: Scene) -> Scene:
        arrays = list(_arrays(source.dataset))
        if len(self.removed) or len(self.inserted):
            places = self.inserted - np.arange(len(self.inserted))
            arrays = [
                np.insert(np.delete(array, self.removed, axis=0), places, rows, axis=0)
                for array, rows in zip(arrays, _arrays(self.target.dataset), strict=True)
            ]
        target = replace(self.target, dataset=_with_arrays(self.target.dataset, arrays))
        return source.restoring(target, self.moves_view)


@dataclass(frozen=True, eq=False)
class _Patches:
    """Takes an edit back in its scene, and in each of the reveals that it reached."""

    at: int  # the scene that was edited
    patches: Mapping[int, _Patch]

    def apply(self, document: Document) -> tuple[Document, "_Patches"]:
        """Return the patched document, and the way back from it."""
        scenes, back = list(document.scenes), {}
        for at, patch in self.patches.items():
            scenes[at] = patch.apply(scenes[at])
            back[at] = _Patch.between(scenes[at], document.scenes[at], patch.moves_view)
        return replace(document, scenes=tuple(scenes), at=self.at), _Patches(self.at, back)


@dataclass(frozen=True, eq=False)
class _Step:
    text: str
    state: int  # the state that the step leads to
    way: _Patches | Document  # the whole document, where its scenes or the columns change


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
        way: _Patches | Document = before
        if (
            scope != UndoScope.SCENES
            and before.scene.dataset.X.shape[1] == after.scene.dataset.X.shape[1]
        ):
            patches = {
                at: _Patch.between(after.scenes[at], before.scenes[at], scope == UndoScope.VIEW)
                for at in before.group
                if at == before.at or after.scenes[at] != before.scenes[at]
            }
            way = _Patches(before.at, patches)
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
        back: _Patches | Document
        if isinstance(way, Document):
            reached, back = way, document
        else:
            reached, back = way.apply(document)
        behind.append(_Step(step.text, self.state, back))
        self.state = step.state
        return reached
