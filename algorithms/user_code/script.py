"""What the window and the child process tell each other about a user's file."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..errors import NoModel

Versions = dict[Path, tuple[int, int] | None]


@dataclass(frozen=True)
class Script:
    """A file as it was read once. Each reading has its own `stamp`."""

    path: Path
    source: bytes
    stamp: str


class UserCodeError(NoModel):
    """A user's code failed. `line` is the text of the line at fault; `output` was printed."""

    line = ""
    output = ""


def split_id(id: str) -> tuple[Path, str] | None:
    """Return the file and the name in `mine.py` or `mine.py:Name`; None for any other id."""
    found = re.fullmatch(r"(?is)(.*\.py)(?::(\w+))?", id)
    return (Path(found[1]), found[2] or "") if found else None


def join_id(path: Path | str, name: str) -> str:
    return f"{path}:{name}" if name else str(path)
