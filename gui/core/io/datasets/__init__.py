"""Datasets in and out: file → Table → Choice of columns → Dataset, and back to a file."""

from .api import load_dataset, parse_text, read_table, to_clipboard_text, write_dataset
from .choice import Choice, choose
from .formats import READABLE, WRITABLE
from .importing import Imported, to_dataset, without_classes
from .source import ENCODINGS
from .table import Column, Table

__all__ = [
    "ENCODINGS",
    "READABLE",
    "WRITABLE",
    "Choice",
    "Column",
    "Imported",
    "Table",
    "choose",
    "load_dataset",
    "parse_text",
    "read_table",
    "to_clipboard_text",
    "to_dataset",
    "without_classes",
    "write_dataset",
]
