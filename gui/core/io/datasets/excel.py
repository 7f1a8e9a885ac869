"""Reads workbooks: Excel's .xlsx and .xls, and OpenDocument's .ods."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from algorithms.progress import checkpoint
from gui.core.io.disk import FileError

from . import limits, opendocument
from .builder import Row
from .cells import spell
from .layout import find_table
from .merged_cells import Range, unmerge
from .orange import with_prefixes_read
from .source import Source
from .table import Table, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")
KIND = "a workbook"
ZIP, OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"


def recognises(source: Source) -> bool:
    return source.data.startswith((ZIP, OLD_OFFICE))


def read(source: Source) -> Table:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    with source.parsing(KIND):
        ods_merges = _check_archive(source) if source.data.startswith(ZIP) else None
        try:
            book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        except PasswordError:
            raise FileError(f"{source.name} has a password; save it without one.") from None
        found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets = tuple(sheet.name for sheet in found)
        visible = [sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible]
        tables, faults = [], []
        for name in source.sheets_to_try(sheets, visible):
            try:
                sheet = book.get_sheet_by_name(name, load_merged_cells=ods_merges is None)
                merges = sheet.merged_cell_ranges if ods_merges is None else ods_merges.get(name)
                title = f"The sheet {quoted(name)} of {source.name}"
                table = with_prefixes_read(find_table(title, _rows(sheet, merges or ()), ""))
            except FileError as fault:
                faults.append(fault)
                continue
            tables.append(
                replace(table, name=source.name, line_word="row", sheets=sheets, sheet=name)
            )
            if table.rows > 3 and len(table.columns) > 1 and any(c.numeric for c in table.columns):
                return tables[-1]
        if not tables:
            raise faults[0]
        return max(tables, key=lambda table: table.rows * len(table.columns))


def _check_archive(source: Source) -> dict[str, list[Range]] | None:
    """Refuse a workbook past the limits, before calamine fills each sheet's whole rectangle.

    The same pass finds the merged ranges of an .ods file, which are returned.
    """
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        limits.check_archive(source.name, archive)
        names = {name.lower() for name in archive.namelist()}
        if "mimetype" in names and b"spreadsheet" in archive.read("mimetype"):
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise FileError(f"{source.name} has a password; save it without one.")
            with archive.open("content.xml") as content:
                return opendocument.check_and_find_merges(source.name, content)
        if "xl/workbook.xml" not in names:
            raise FileError(
                f"{source.name} is a document or archive that cannot be read; "
                "save its table as .xlsx or CSV."
            )
        for member in archive.infolist():
            with archive.open(member) as stream:
                rest, rows, columns = b"", 0, 0
                while block := stream.read(2**17):
                    checkpoint()
                    if cells := FILLED_CELL.findall(rest + block):
                        letters, numbers = map(set, zip(*cells, strict=True))
                        rows = max(rows, *map(int, numbers))
                        columns = max(columns, *map(_column_number, letters))
                        limits.check_shape(source.name, rows - 1, columns)
                    rest = block[-200:]
    return None


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(letters.upper()[::-1]))


def _rows(sheet: "CalamineSheet", merges: Sequence[Range]) -> Iterator[Row]:
    if sheet.start is None:
        return iter(())
    if not merges:
        return enumerate(_texts(sheet), 1)
    # The ranges count from column A, and the rows from the first filled column.
    shift, rows = sheet.start[1], list(_texts(sheet))
    unmerge(rows, [((a, b - shift), (c, d - shift)) for (a, b), (c, d) in merges if b >= shift])
    return enumerate(rows, 1)


def _texts(sheet: "CalamineSheet") -> Iterator[list[str]]:
    for line, cells in enumerate(sheet.iter_rows(), 1):
        checkpoint(min(line / (sheet.total_height + 1), 1))
        yield [spell(cell) if isinstance(cell, float) else str(cell) for cell in cells]
