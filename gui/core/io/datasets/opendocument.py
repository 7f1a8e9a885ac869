"""Finds what calamine does not tell of an .ods file: the sheets' sizes and merged ranges."""

from typing import IO
from xml.parsers import expat

from algorithms.progress import checkpoint

from . import limits
from .merged_cells import Range

TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0 "
VALUE_TYPE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0 value-type"


def check_and_find_merges(name: str, content: IO[bytes]) -> dict[str, list[Range]]:
    """Return each sheet's merged ranges. A sheet past the limits is refused."""
    merges: dict[str, list[Range]] = {}
    sheet, row, next_row, column, width = "", 0, 0, 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, next_row, column, width

        def count(what: str) -> int:
            return int(attributes.get(f"{TABLE}number-{what}", 1))

        tag = tag.removeprefix(TABLE)
        if tag == "table":
            sheet, next_row, width = attributes.get(TABLE + "name", ""), 0, 0
        elif tag == "table-row":
            row, next_row, column = next_row, next_row + count("rows-repeated"), 0
        elif tag in ("table-cell", "covered-table-cell"):
            last = row + count("rows-spanned") - 1, column + count("columns-spanned") - 1
            if last != (row, column):
                merges.setdefault(sheet, []).append(((row, column), last))
            column += count("columns-repeated")
            if VALUE_TYPE in attributes:
                width = max(width, column)
                limits.check_shape(name, next_row - 1, width)

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = start
    while block := content.read(2**17):
        checkpoint()
        parser.Parse(block)
    return merges
