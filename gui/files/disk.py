"""What every reader and writer shares: one kind of error, and writes that are all or nothing."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


class FileError(ValueError):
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
    """A stream that replaces the file only once the block has ended well."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise FileError(f"Cannot write {path.name}: the file is read-only.")
        try:
            with draft.open("x+b") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"Cannot write {path.name}: {error.strerror or error}.") from error
