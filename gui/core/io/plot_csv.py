"""A plot's numbers as delimited text."""

from pathlib import Path

from gui.core.pictures.plot_numbers import Numbers

from .datasets.cells import quoted, spell
from .disk import writing


def numbers_text(numbers: Numbers, separator: str) -> str:
    def cell(value: float | str) -> str:
        return quoted(value) if isinstance(value, str) else spell(float(value))

    rows = zip(*([name, *values] for name, values in numbers), strict=True)
    return "".join(separator.join(map(cell, row)) + "\n" for row in rows)


def write_numbers(numbers: Numbers, path: Path) -> None:
    text = numbers_text(numbers, ",")
    with writing(path) as stream:  # Excel needs the byte-order mark to see UTF-8
        stream.write(text.encode("ascii" if text.isascii() else "utf-8-sig"))
