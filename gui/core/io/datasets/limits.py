"""The limits on a dataset's size, and the checks that refuse a larger one."""

import zipfile

from gui.core.io.disk import FileError

MAX_BYTES = 512 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 100_000
MAX_CELLS = 50_000_000


def check_bytes(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise FileError(f"{name} holds more than the limit of {MAX_BYTES >> 20} MB, unpacked.")


def check_archive(name: str, archive: zipfile.ZipFile) -> None:
    check_bytes(name, sum(member.file_size for member in archive.infolist()))


def check_cells(name: str, cells: int) -> None:
    _check(name, cells, MAX_CELLS, "cells")


def check_shape(name: str, rows: int, columns: int) -> None:
    _check(name, rows, MAX_ROWS, "rows")
    _check(name, columns, MAX_COLUMNS, "columns")
    check_cells(name, rows * columns)


def _check(name: str, count: int, limit: int, things: str) -> None:
    if count > limit:
        raise FileError(f"{name} has more than the limit of {limit:,} {things}.")
