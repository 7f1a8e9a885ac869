"""How an edit to a scene reaches the reveals that follow it."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from algorithms.rows import unchanged_rows

from .annotation import on_kept_rows
from .pane import Pane
from .scene import Overlays, Scene

_OWN = ("slide", "step")  # no edit to one state of a scene changes these in another
_ABSENT = object()


def following(
    own: Scene, edit: tuple[Scene, Scene], prepared: tuple[Scene, Scene], is_later: bool
) -> Scene:
    """Return one state of a scene, after another state has been edited.

    `edit` is that other state before and after, and `prepared` is both states as prepared. A later
    state takes over each change, except to what its reveal sets. An earlier one takes only points.
    """
    before, after = edit
    if not _shape(own) == _shape(before) == _shape(after):
        return own
    names = [it.name for it in fields(Scene) if it.name not in _OWN] if is_later else ["dataset"]
    result: Scene = _with_merged_fields(names, own, before, after, *prepared)
    if len(result.dataset) < len(own.dataset) and result.annotations is own.annotations:
        kept = unchanged_rows((own.dataset.X,), (result.dataset.X,))[0]
        result = replace(result, annotations=on_kept_rows(own.annotations, kept))
    return result if all(it.is_whole(len(result.dataset)) for it in result.annotations) else own


def _shape(scene: Scene) -> object:
    """Return what two states must share for their parts to be exchanged."""
    return len(scene.dataset.features), len(scene.dataset.classes), len(scene.panes)


def _merged(own: Any, before: Any, after: Any, theirs: Any, ours: Any) -> Any:
    """Return a part of a scene. `theirs` and `ours` are the part as prepared in the two states."""
    versions = own, before, after, theirs, ours
    if before == after:
        return own
    if theirs == ours:
        return after
    if isinstance(own, Pane | Overlays):
        return _with_merged_fields([it.name for it in fields(own)], *versions)
    if isinstance(own, Mapping):
        maps: list[Any] = [{} if it is _ABSENT else it for it in versions]
        merged = {key: _merged(*(it.get(key, _ABSENT) for it in maps)) for key in {*own, *maps[2]}}
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if isinstance(own, tuple) and own and isinstance(own[0], Pane) and len(theirs) == len(ours):
        return tuple(map(_merged, *versions)) if len(own) == len(ours) else own
    return own


def _with_merged_fields(names: list[str], *versions: Any) -> Any:
    merged = {name: _merged(*(getattr(it, name) for it in versions)) for name in names}
    return replace(versions[0], **merged)
