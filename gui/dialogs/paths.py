"""Asks for a file, starting in the folder last used."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gui.preferences import preferences

from .question import require_accepted

Kinds = Mapping[str, Iterable[str]]  # title → suffixes


def ask_to_open(parent: QWidget, title: str, kinds: Kinds) -> Path:
    """Ask for an existing file, and return its path or raise Cancelled."""
    known = {"All known kinds": [suffix for suffixes in kinds.values() for suffix in suffixes]}
    dialog = QFileDialog(parent, title, _last_folder())
    dialog.setNameFilters([*_filters(known), "All files (*)", *_filters(kinds)])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen_path(dialog)


def ask_to_save(parent: QWidget, title: str, name: str, kinds: Kinds) -> Path:
    """Ask for a file to write, and return its path or raise Cancelled.

    The dialog adds the suffix itself, so that it also asks before replacing that file.
    """
    filters = _filters(kinds)
    dialog = QFileDialog(parent, title, _last_folder())
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.setDefaultSuffix(suffix := next(iter(filters.values())))
    dialog.selectFile(name + suffix)
    return _chosen_path(dialog)


def _filters(kinds: Kinds) -> dict[str, str]:
    """Map the text of each name filter to its first suffix."""
    return {
        f"{title} ({' '.join(f'*{suffix}' for suffix in suffixes)})": next(iter(suffixes))
        for title, suffixes in kinds.items()
    }


def _last_folder() -> str:
    return str(preferences().value("folder", ""))


def _chosen_path(dialog: QFileDialog) -> Path:
    require_accepted(dialog)
    path = Path(dialog.selectedFiles()[0])
    preferences().setValue("folder", str(path.parent))
    return path
