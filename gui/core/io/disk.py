"""What every reader and writer shares: one kind of error, and writes that are all or nothing."""

import os
import stat
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from algorithms.errors import Refusal


class FileError(Refusal):
    """A file could not be read or written; the message is one sentence for the user."""


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise FileError(f"Cannot read {path.name or path}: {error.strerror or error}.") from error


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Open a stream that replaces the file only once the block has ended well."""
    try:
        target = _target(path)
        mode, draft = _mode_to_keep(path), target.parent / f".{uuid.uuid4().hex}.part"
        try:
            with draft.open("x+b") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if mode is not None:
                draft.chmod(mode)
            if not _once_released(lambda: draft.replace(target)):
                raise FileError(
                    f"Cannot write {path.name}: it is open in another program, or protected. "
                    "Close it there, or choose another name."
                )
        finally:
            remove(draft)
    except OSError as error:
        raise FileError(f"Cannot write {path.name}: {error.strerror or error}.") from error


def remove(path: Path) -> None:
    """Delete a working file of ours, or leave it if that cannot be done."""
    with suppress(OSError):
        _once_released(path.unlink)


def _once_released(change: Callable[[], object]) -> bool:
    """Return whether a change was allowed. On Windows, a virus scanner briefly holds new files."""
    for pause in (0, 0.02, 0.05, 0.15):
        time.sleep(pause)
        with suppress(PermissionError):
            change()
            return True
    return False


def _target(path: Path) -> Path:
    """Return the file that a write replaces. Path.resolve fails on a loop with no OSError."""
    return Path(os.path.realpath(path))


def _mode_to_keep(path: Path) -> int | None:
    """Return the permissions of the file to be replaced, or None for a new file."""
    try:
        mode = _target(path).stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise FileError(f"Cannot write {path.name or path}: it is a folder, a pipe or a device.")
    if not os.access(_target(path), os.W_OK):
        raise FileError(f"Cannot write {path.name}: the file is read-only.")
    return stat.S_IMODE(mode)


def is_same_file(one: Path, other: Path) -> bool:
    """Return whether both paths lead to one existing file, by any link or spelling."""
    with suppress(OSError):
        return one.samefile(other)
    return False


def protect_inputs(inputs: Iterable[Path], outputs: Iterable[Path]) -> None:
    """Refuse any output that would replace one of the inputs."""
    existing = [output for output in outputs if os.path.lexists(_target(output))]
    for source in inputs:
        for output in existing:
            if is_same_file(_target(output), source):
                raise FileError(
                    f"Cannot write {output.name}: that would replace the input {source.name}. "
                    "Choose another name."
                )
