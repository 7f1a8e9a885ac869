"""What is installed, for About and for bug reports."""

import platform
import re
import sys
import traceback
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from gui.core.version import VERSION

_OWN_FOLDER = Path(__file__).parents[3]


def libraries() -> list[metadata.Distribution]:
    """Return the installed libraries that the app needs, directly or not, by name."""
    try:
        waiting = [*_needs(metadata.distribution("boundarylab")), "av"]  # av is optional
    except metadata.PackageNotFoundError:  # run from a clone, which nothing describes
        waiting = [it.name for it in metadata.distributions()]
    found: dict[str, metadata.Distribution] = {}
    while waiting:
        if (name := re.sub(r"[-_.]+", "-", waiting.pop().lower())) not in found:
            with suppress(metadata.PackageNotFoundError):  # it is for another system
                found[name] = metadata.distribution(name)
                waiting += _needs(found[name])
    return [found[name] for name in sorted(found)]


def _needs(library: metadata.Distribution) -> list[str]:
    lines = (line for line in library.requires or [] if not re.search(r"extra *==", line))
    return [re.split(r"[^\w.-]", line)[0] for line in lines]


def licence_name(library: metadata.Distribution) -> str:
    fields = library.metadata
    classifiers = [it for it in fields.get_all("Classifier", []) if it.startswith("License ::")]
    names = (
        *fields.get_all("License-Expression", []),
        *(it for it in fields.get_all("License", []) if len(it) < 80),  # some hold the whole text
        ", ".join(it.rpartition(":: ")[2] for it in classifiers),
    )
    return next(filter(None, names), "See its text")


def licence_text(library: metadata.Distribution) -> str:
    """Return the licences that came with a library, or else the name of its licence."""
    paths = [
        Path(str(file.locate()))
        for file in library.files or []
        if re.search(r"(?i)-info/.*(licen|copying)", str(file))
    ]
    texts = [path.read_text("utf-8", "replace") for path in paths if path.is_file()]
    return "\n\n".join(texts or library.metadata.get_all("License", [licence_name(library)]))


def versions() -> str:
    return "\n".join([
        f"Boundary Lab {VERSION}",
        f"Python {platform.python_version()} on {platform.platform()}",
        ", ".join(f"{it.name} {it.version}" for it in libraries()),
    ])  # fmt: skip


def private_traceback(error: BaseException) -> str:
    """Return a traceback without messages and folders, which may hold the user's data or name."""
    lines: list[str] = []
    link: traceback.TracebackException | None = traceback.TracebackException.from_exception(error)
    cause: BaseException | None = error
    while link and cause:
        frames = [
            f"  {_short_path(it.filename)}, line {it.lineno}, in {it.name}" for it in link.stack
        ]
        lines = ["Traceback (most recent call last):", *frames, type(cause).__name__, *lines]
        link, cause = link.__cause__ or link.__context__, cause.__cause__ or cause.__context__
    return "\n".join(lines)


def _short_path(file: str) -> str:
    path = Path(file)
    if "site-packages" in path.parts:
        return "/".join(path.parts[path.parts.index("site-packages") + 1 :])
    for folder in (_OWN_FOLDER, sys.base_prefix):
        if path.is_relative_to(folder):
            return path.relative_to(folder).as_posix()
    return "(another file)"
