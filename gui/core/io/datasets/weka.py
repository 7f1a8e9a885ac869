"""Weka's ARFF."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

import numpy as np

from algorithms.arrays import Indices
from gui.core.document.dataset import Dataset
from gui.core.io.disk import FileError

from . import names
from .builder import Row, build_table
from .cells import spell
from .exporting import export_columns, export_rows
from .roles import with_roles
from .source import Source
from .table import Column, Role, Table, quoted, uniquely_named

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
ATTRIBUTE = re.compile(
    rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*"
    rf"(?:\{{((?>{QUOTED}|[^}}])*)\}}|numeric|real|integer|string|(date))",
    re.I,
)
NOMINAL = re.compile(rf"{QUOTED}|[^,\s][^,]*")
COMMENT = re.compile(rf"{QUOTED}|(%)")
SPACED_COMMENT = re.compile(rf"{QUOTED}|(?<![^\s,{{}}])(%)")  # spares a value such as 50%
ESCAPES = {"\n": "n", "\r": "r", "\t": "t"}


def recognises(source: Source) -> bool:
    lines = (line.strip() for line in source.lines())
    first = next((line for line in lines if line and not line.startswith("%")), "")
    return first.lower().startswith(("@relation", "@attribute"))


def read(source: Source) -> Table:
    lines = enumerate(source.lines(), 1)
    attributes = _attributes(source.name, lines)
    source.check_length(len(attributes))
    nominal = [at for at, attribute in enumerate(attributes) if attribute.classes]
    header = [attribute.name for attribute in attributes]
    rows = _rows(source.name, lines, [attribute.classes for attribute in attributes])
    table = build_table(source.name, header, rows, ".", nominal)
    columns = [
        replace(column, classes=attribute.classes, role=attribute.role)
        for column, attribute in zip(table.columns, attributes, strict=True)
    ]
    # Weka takes the last attribute for the class.
    last = with_roles(replace(table, columns=(columns[-1],))).columns[0]
    named = [at for at in nominal[:-1] if names.is_class(header[at])]
    if last.classes and last.role is Role.UNKNOWN and (names.is_class(last.name) or not named):
        columns[-1] = replace(columns[-1], role=Role.CLASS)
    return replace(table, columns=tuple(columns))


def _attributes(name: str, lines: Iterator[tuple[int, str]]) -> list[Column]:
    """Read the header's attributes as empty columns.

    liac-arff's own header parser refuses tabs and dates, and truncates `integer` values.
    """
    attributes: list[Column] = []
    for line, text in lines:
        text = _uncommented(text, SPACED_COMMENT).strip()
        while "{" in text and "}" not in text and (more := next(lines, None)):
            text += " " + _uncommented(more[1], SPACED_COMMENT).strip()  # a long list of values
        if text.lower().startswith("@data") and attributes:
            return attributes
        if found := ATTRIBUTE.match(text):
            values = tuple(map(_unquote, NOMINAL.findall(found[2] or "")))
            role = Role.IGNORED if found[3] else Role.UNKNOWN
            attributes.append(Column(_unquote(found[1]), np.empty(0), role=role, classes=values))
        elif text and not text.lower().startswith(("%", "@relation", "@input", "@output")):
            raise FileError(
                f"{name}, line {line}: {quoted(text)} is no attribute that can be read."
            )
    raise FileError(f"{name} has no @data line.")


def _rows(
    name: str, lines: Iterator[tuple[int, str]], nominal: list[tuple[str, ...]]
) -> Iterator[Row]:
    import arff

    line, text = 0, ""
    has_percent = any("%" in value for values in nominal for value in values)
    comment = SPACED_COMMENT if has_percent else COMMENT

    def document() -> Iterator[str]:
        nonlocal line, text
        yield "@relation data"
        yield from (f"@attribute a{at} {_kind(v, 'string')}" for at, v in enumerate(nominal))
        yield "@data"
        for numbered in lines:
            line, text = numbered
            yield _uncommented(text, comment)

    try:
        for cells in arff.load(document(), return_type=arff.DENSE_GEN)["data"]:
            yield line, ["" if cell is None else str(cell) for cell in cells]
    except FileError:
        raise
    except (arff.ArffException, ValueError, csv.Error) as error:
        fault = f"does not hold one value for each of the {len(nominal)} attributes"
        if isinstance(error, arff.BadNominalValue):
            fault = "has a value that its attribute does not declare"
        raise FileError(f"{name}, line {line}: {quoted(text)} {fault}.") from error


def _uncommented(line: str, comment: re.Pattern[str]) -> str:
    if "%" not in line:
        return line
    return line[: next((found.start() for found in comment.finditer(line) if found[1]), None)]


def _unquote(text: str) -> str:
    text = text.strip()
    if not re.fullmatch(QUOTED, text):
        return text
    plain = {letter: character for character, letter in ESCAPES.items()}
    return re.sub(r"\\(.)", lambda found: plain.get(found[1], found[1]), text[1:-1])


def _quote(text: str) -> str:
    if re.fullmatch(r"[\w.+-]+", text):
        return text
    mark = '"' if "'" in text and '"' not in text else "'"
    escaped = re.sub(rf"[\\\n\r\t{mark}]", lambda c: "\\" + ESCAPES.get(c[0], c[0]), text)
    return mark + escaped + mark


def _kind(values: tuple[str, ...], otherwise: str) -> str:
    return "{" + ",".join(map(_quote, values)) + "}" if values else otherwise


def write(stream: BinaryIO, dataset: Dataset, predictions: Indices | None) -> None:
    # ARFF's names must differ, and the class column is declared by the name that it ends up with.
    *_, label = uniquely_named(
        [Column(name, np.empty(0)) for name in (*dataset.features, dataset.label)]
    )
    dataset = replace(dataset, label=label.name)
    columns = list(uniquely_named(export_columns(dataset, predictions, ordered=True)))
    columns.sort(key=lambda column: column.name == label.name)  # Weka takes the last as the class
    header = [f"@relation {_quote(dataset.source or 'points')}", ""]
    header += (f"@attribute {_quote(c.name)} {_kind(c.classes, 'numeric')}" for c in columns)
    stream.write("\n".join([*header, "", "@data", ""]).encode())
    for rows in export_rows(columns, lambda value: spell(value) or "?", _quote):
        stream.write(("\n".join(map(",".join, rows)) + "\n").encode())
