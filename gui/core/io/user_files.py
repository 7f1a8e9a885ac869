"""The users' own files that a document names. A saved file names them from its own folder."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from algorithms.user_code.script import join_id, split_id
from gui.core.document.document import Document
from gui.core.document.scene import Scene


def user_files_in(document: Document) -> list[str]:
    """Return the ids of the users' own classifiers that any of its canvases shows."""
    panes = (pane for scene in (*document.scenes, *document.prepared) for pane in scene.panes)
    return list(dict.fromkeys(pane.classifier for pane in panes if split_id(pane.classifier)))


def with_relative_paths(scene: Scene, folder: Path) -> Scene:
    def relative(path: Path) -> str:
        with suppress(ValueError):  # on another drive
            path = Path(os.path.relpath(path, folder))
        return path.as_posix()

    return _with_paths(scene, relative)


def with_absolute_paths(scene: Scene, folder: Path) -> Scene:
    return _with_paths(scene, lambda path: os.path.normpath(folder.absolute() / path))


def _with_paths(scene: Scene, change: Callable[[Path], str]) -> Scene:
    def changed(id: str) -> str:
        return join_id(change(found[0]), found[1]) if (found := split_id(id)) else id

    panes = (
        replace(
            pane,
            classifier=changed(pane.classifier),
            settings={changed(id): it for id, it in pane.settings.items()},
            standardise={changed(id): it for id, it in pane.standardise.items()},
        )
        for pane in scene.panes
    )
    return replace(scene, panes=tuple(panes))
