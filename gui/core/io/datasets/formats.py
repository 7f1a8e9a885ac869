"""The list of formats."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO, Protocol

from algorithms.arrays import Indices
from gui.core.document.dataset import Dataset

from . import (
    archives,
    delimited,
    excel,
    json_tables,
    libsvm,
    matlab,
    npz,
    orange,
    weka,
    xlsx_export,
)
from .source import Source
from .table import Table


class Reader(Protocol):
    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Table: ...


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]  # the first is the one written
    reader: Reader
    write: Callable[[BinaryIO, Dataset, Indices | None], None] | None = None
    is_binary: bool = False
    has_checkpoints: bool = True  # False where a library reads the file in one call


# Content decides, not the suffix, and the first to recognise a file reads it.
FORMATS = (
    Format("NumPy arrays", (".npz", ".npy"), npz, npz.write, is_binary=True, has_checkpoints=False),
    Format(
        "Excel workbook",
        (".xlsx", ".xlsm", ".xls"),
        excel,
        xlsx_export.write,
        is_binary=True,
        has_checkpoints=False,
    ),
    Format("MATLAB data", (".mat",), matlab, matlab.write, is_binary=True, has_checkpoints=False),
    Format("JSON", (".json", ".jsonl", ".ndjson"), json_tables, has_checkpoints=False),
    Format("Weka ARFF", (".arff",), weka, weka.write),
    Format("Orange table", (".tab",), orange),
    Format("LIBSVM", (".libsvm", ".svm", ".svmlight"), libsvm),
    Format("CSV or text", (".csv", ".tsv", ".txt", ".data", ".dat"), delimited, delimited.write),
)

# For file dialogs, with the commonest first.
READABLE = {form.title: form.suffixes for form in (FORMATS[-1], *FORMATS)} | {
    "OpenDocument spreadsheet": (".ods",),
    "Compressed": archives.SUFFIXES,
}
WRITABLE = {form.title: form.suffixes[:1] for form in (FORMATS[-1], *FORMATS) if form.write}
