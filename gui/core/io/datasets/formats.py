"""The list of formats."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO, Protocol

from algorithms.arrays import Indices
from gui.core.document.dataset import Dataset

from . import delimited, excel, libsvm, matlab, npz, orange, weka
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
    is_binary: bool = False  # then a library reads it in one call, which reaches no checkpoint


# Content decides, not the suffix, and the first to recognise a file reads it.
FORMATS = (
    Format("NumPy arrays", (".npz", ".npy"), npz, npz.write, is_binary=True),
    Format("Excel workbook", (".xlsx", ".xlsm"), excel, excel.write, is_binary=True),
    Format("MATLAB data", (".mat",), matlab, matlab.write, is_binary=True),
    Format("Weka ARFF", (".arff",), weka, weka.write),
    Format("Orange table", (".tab",), orange),
    Format("LIBSVM", (".libsvm", ".svm", ".svmlight"), libsvm),
    Format("CSV or text", (".csv", ".tsv", ".txt", ".data", ".dat"), delimited, delimited.write),
)

# For file dialogs, with the commonest first.
READABLE = {form.title: form.suffixes for form in (FORMATS[-1], *FORMATS)}
WRITABLE = {form.title: form.suffixes[:1] for form in (FORMATS[-1], *FORMATS) if form.write}
