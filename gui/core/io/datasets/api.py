"""Reads and writes datasets by file name or as clipboard text."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from algorithms.arrays import Indices
from algorithms.stoppable import stoppable
from gui.core.document.dataset import Dataset
from gui.core.io.disk import FileError, reading, writing

from . import archives, delimited, limits, unreadable
from .choice import Choice, choose, feature_fault
from .formats import FORMATS, READABLE, WRITABLE
from .importing import Imported, to_dataset, without_classes
from .label_files import with_label_column
from .roles import with_roles
from .source import ENCODINGS, UNICODE, Source
from .table import Role, Table, quoted


def read_table(path: Path, sheet: str | None = None, encoding: str | None = None) -> Table:
    """Read a file of any known format into columns, choosing neither class nor features."""
    with reading(path) as stream:
        size = os.fstat(stream.fileno()).st_size
        limits.check_bytes(path.name, size)
        data = stream.read(size or limits.MAX_BYTES + 1)  # a pipe has no size
    source = archives.decompressed(Source(path.name, data, sheet, encoding))
    members = archives.members(source)
    return _parse_member(source, members) if members else _parse(source)


def parse_text(text: str, name: str) -> Table:
    """Read pasted text, from a spreadsheet or in any of the text formats."""
    return _parse(Source(name, text.removeprefix("\ufeff").encode("utf-8-sig", "replace")))


def _parse_member(archive: Source, members: tuple[str, ...]) -> Table:
    """Read one file of a zip archive. Several files are offered as sheets are."""
    if len(members) == 1:
        return _parse(archives.decompressed(archives.extracted(archive, members[0])))
    suffixes = {suffix for suffixes in READABLE.values() for suffix in suffixes}
    (member,) = archive.sheets_to_try(members, [archives.likeliest_member(archive, suffixes)])
    name = f"{quoted(member)} in {archive.name}"
    source = archives.extracted(replace(archive, name=name, sheet=None), member)
    table = _parse(archives.decompressed(source))
    sheet = f"the sheet {quoted(table.sheet or '')} of " if len(table.sheets) > 1 else ""
    notes = (f"Read {sheet}{name}, one of {len(members):,} files.", *table.notes)
    return replace(table, name=archive.name, sheets=members, sheet=member, notes=notes)


def _parse(source: Source) -> Table:
    limits.check_bytes(source.name, len(source.data))
    if not source.data:
        raise FileError(f"{source.name} is empty.")
    unreadable.refuse_known(source)
    form = next(form for form in FORMATS if form.reader.recognises(source))
    cost = 0 if form.has_checkpoints else 100 * len(source.data)
    table = stoppable(partial(form.reader.read, source), cost)
    if not table.columns:
        raise FileError(f"{source.name} is empty.")
    if source.sheet is not None and not table.sheets:
        raise FileError(f"{source.name} has no sheets to choose from.")
    return with_roles(table if form.is_binary else _with_encoding(table, source))


def _with_encoding(table: Table, source: Source) -> Table:
    """Record the encoding of a text file, unless the file leaves no doubt of it."""
    if not source.asked_encoding and (source.encoding in UNICODE or source.data.isascii()):
        return table
    note = f"Read {source.name} as {ENCODINGS.get(source.encoding, source.encoding)}"
    note += "." if source.asked_encoding else "; if letters look wrong, change the encoding."
    return replace(table, encoding=source.encoding, notes=(*table.notes, note))


def load_dataset(
    path: Path,
    label: str | None = None,
    features: Sequence[str] | None = None,
    sheet: str | None = None,
    labels: Path | None = None,
    encoding: str | None = None,
    *,
    needs_class: bool = True,
) -> Imported:
    """Read a dataset without asking questions; an unclear class column is an error.

    `label`, `features` and `sheet` take names, or numbers from 1. `labels` is a second file that
    holds the labels; `label` then names a column of that file. Without `needs_class`, a class
    column is taken only if it is plain and leaves two features.
    """
    table = read_table(path, sheet, encoding)
    if labels is not None:
        second = read_table(labels, encoding=encoding)
        if label is not None:
            second = with_label_column(second, label)
        return to_dataset(table, choose(table, features=features, labelled=False), second)
    choice = choose(table, label, features)
    if not needs_class and label is None and _lacks_class(table, choice):
        found = without_classes(table, choose(table, features=features, labelled=False).features)
        note = "No column is taken as the class; --label names one."
        return found if choice.label is None else replace(found, merges=(*found.merges, note))
    if choice.doubt and table.rows and choice.doubt != feature_fault(table, choice.features):
        raise FileError(f"{choice.doubt.removesuffix('.')}; name the class column with --label.")
    return to_dataset(table, choice)


def _lacks_class(table: Table, choice: Choice) -> bool:
    if choice.label is None or choice.doubt:
        return True
    label = table.columns[choice.label]
    numeric_features = sum(table.columns[at].numeric for at in choice.features)
    return label.numeric and label.role is not Role.CLASS and numeric_features < 2


def write_dataset(dataset: Dataset, path: Path, predictions: Indices | None = None) -> None:
    """Write the dataset in the format that the path's suffix names.

    `predictions` holds a class index for each row, or -1 for none.
    """
    for form in FORMATS:
        if form.write and path.suffix.lower() == form.suffixes[0]:
            with writing(path) as stream:
                form.write(stream, dataset.with_plain_names(), predictions)
            return
    suffixes = ", ".join(suffix for (suffix,) in WRITABLE.values())
    raise FileError(f"Cannot write {path.name}: the name must end in one of {suffixes}.")


def to_clipboard_text(dataset: Dataset, predictions: Indices | None = None) -> str:
    """Return the dataset as tab-separated text, for pasting into a spreadsheet."""
    return "".join(delimited.text_blocks(dataset.with_plain_names(), predictions, "\t"))
