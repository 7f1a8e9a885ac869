"""Reads a user's file, and makes a classifier of it."""

import os
import uuid
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType

from ..errors import Refusal
from . import runner
from .classifier import USUAL_SECONDS, UserClassifier, classifier_for, run_in_child
from .definitions import Definition, definitions_in
from .script import Script, UserCodeError, Versions, join_id, split_id

_MOST_BYTES = 10_000_000


class SeveralClassifiers(Refusal):
    def __init__(self, path: Path, names: list[str]) -> None:
        super().__init__(
            f"{path.name} holds several classifiers ({', '.join(names)}); name one, as in "
            f"{join_id(path.name, names[0])}."
        )
        self.names = names


def absolute_id(id: str) -> str:
    """Return the id under which this file's classifier is registered."""
    path, name = split_id(id) or (Path(id), "")
    return join_id(os.path.normpath(path.expanduser().absolute()), name)


def load(id: str, earlier: type[UserClassifier] | None = None) -> type[UserClassifier]:
    """Run the file in a child, and return its classifier.

    A file whose code fails gives a classifier that says why, with the controls of `earlier`.
    """
    path, name = split_id(id) or (Path(id), "")
    before = versions_of([path])
    try:
        with path.open("rb") as stream:
            script = Script(path, stream.read(_MOST_BYTES), uuid.uuid4().hex)
    except OSError as error:
        raise Refusal(f"Cannot read {path.name}: {error.strerror or error}.") from error
    title = f"{path.name}: {name}" if name else path.name
    known = earlier.definition if earlier else Definition("", {})
    try:
        (found, files), *_ = run_in_child(script, partial(_inspect, script), USUAL_SECONDS)
        definition = _chosen(path, found, name, known.name)
    except UserCodeError as failure:
        beside = [file for file in path.parent.glob("*.py") if file.name in str(failure)]
        files = [*beside, *(earlier.files if earlier else ())]
        return classifier_for(script, known, title, versions_of(files) | before, failure)
    return classifier_for(script, definition, title, versions_of(files) | before)


def versions_of(files: Iterable[Path]) -> Versions:
    """Return each file's time and size, which a save changes; None for a missing file."""
    versions: Versions = dict.fromkeys(files)
    for file in versions:
        with suppress(OSError, ValueError):
            status = file.stat()
            versions[file] = status.st_mtime_ns, status.st_size
    return versions


def _inspect(script: Script, module: ModuleType) -> tuple[list[Definition], list[Path]]:
    return definitions_in(module), runner.own_files(script)


def _chosen(path: Path, found: list[Definition], name: str, last_name: str) -> Definition:
    names = [definition.name for definition in found]
    if name and name not in names:
        raise UserCodeError(f"{path.name} has no classifier {name}; it has {', '.join(names)}.")
    if len(names) > 1 and (name or last_name) not in names:
        raise SeveralClassifiers(path, names)
    definition = found[names.index(name or last_name) if len(names) > 1 else 0]
    if definition.fault:
        raise UserCodeError(f"{path.name}: {definition.fault}")
    return definition
