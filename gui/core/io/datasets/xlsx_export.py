"""Writes a dataset as an Excel workbook.

XlsxWriter makes the workbook and its header. The rows are put in here, because it takes five times
as long over them, and keeps 16 digits where a double needs 17.
"""

import html
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from algorithms.arrays import Indices
from gui.core.document.dataset import Dataset
from gui.core.io.disk import FileError

from .exporting import export_columns, export_rows
from .table import Column

MAX_COLUMNS = 16_384
_SHEET = "xl/worksheets/sheet1.xml"
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


def write(stream: BinaryIO, dataset: Dataset, predictions: Indices | None) -> None:
    columns = export_columns(dataset, predictions)
    if len(columns) > MAX_COLUMNS:
        raise FileError(f"An Excel sheet holds {MAX_COLUMNS:,} columns at most; export as CSV.")
    with (
        zipfile.ZipFile(_with_header_alone(columns, len(dataset))) as empty,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in empty.namelist():
            if name != _SHEET:
                book.writestr(name, empty.read(name))
        before, end, after = empty.read(_SHEET).partition(b"</sheetData>")
        with book.open(_SHEET, "w") as sheet:
            sheet.write(before)
            sheet.writelines(_rows(columns))
            sheet.write(end + after)


def _with_header_alone(columns: Sequence[Column], rows: int) -> io.BytesIO:
    import xlsxwriter

    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Data")
        sheet.freeze_panes(1, 0)
        for at, column in enumerate(columns):
            sheet.write_string(0, at, column.name)
        sheet.dim_rowmax = rows  # some readers trust the sheet's stated size
    return packed


def _rows(columns: Sequence[Column]) -> Iterator[bytes]:
    from xlsxwriter.utility import xl_col_to_name

    cells = (f'<c r="{xl_col_to_name(at)}{{0}}"{{{at + 1}}}' for at in range(len(columns)))
    template, first = '<row r="{0}">' + "".join(cells) + "</row>", 2
    for rows in export_rows(columns, _number, _text):
        yield "".join(template.format(str(at), *row) for at, row in enumerate(rows, first)).encode()
        first += len(rows)


def _number(value: float) -> str:
    return f"><v>{value!r}</v></c>" if value == value else "/>"


def _text(text: str) -> str:
    text = _UNWRITABLE.sub(lambda it: f"_x{ord(it[0]):04X}_", html.escape(text, quote=False))
    return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
