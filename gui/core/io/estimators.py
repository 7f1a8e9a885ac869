"""Finds the scikit-learn classifiers that a saved scene names."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from algorithms import scikit_learn
from algorithms.errors import Refusal
from algorithms.models.parameters import Value
from gui.core.document.pane import Pane
from gui.core.document.scene import Scene

T = TypeVar("T")

_WITH = " with this file's "


def with_estimators(scene: Scene) -> Scene:
    """Return the scene, once its classifiers from scikit-learn are known to the registry.

    One with a setting that is not on offer here gets an id of its own, and so a placeholder. The
    settings are then kept, and the classifier itself can still be chosen afresh.
    """
    return replace(scene, panes=tuple(map(_with_estimators, scene.panes)))


def _with_estimators(pane: Pane) -> Pane:
    ids = {
        id: _id_here(id, pane.settings.get(id, {}))
        for id in (pane.classifier, *pane.settings)
        if id.startswith(scikit_learn.PREFIX)
    }
    ids = {old: new for old, new in ids.items() if new not in pane.settings}

    def renamed(by_id: Mapping[str, T]) -> dict[str, T]:
        return {ids.get(id, id): value for id, value in by_id.items()}

    return replace(
        pane,
        classifier=ids.get(pane.classifier, pane.classifier),
        settings=renamed(pane.settings),
        standardise=renamed(pane.standardise),
    )


def _id_here(id: str, settings: Mapping[str, Value]) -> str:
    name = id.partition(_WITH)[0]
    if name not in scikit_learn.classifiers():
        return id
    factory = scikit_learn.model_type(name).factory
    for setting, value in settings.items():
        try:
            factory.configured({setting: value})
        except Refusal:
            return f"{name}{_WITH}{setting}"
    return name
