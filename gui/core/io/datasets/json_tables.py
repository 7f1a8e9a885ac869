"""Tables in JSON: records, in a list or one a line, and the layouts that pandas writes."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.progress import checkpoint
from gui.core.io.disk import FileError

from . import limits
from .builder import build_table
from .cells import spell, tidy
from .layout import COMMENT, find_table
from .source import Source
from .table import Table
from .variables import table_of

START = re.compile(
    r'\s*((\[\s*)?\{\s*"|\[\s*\[\s*["\d-]|\[[^\]\n]*,[^\]\n]*\]\s*(\n|$)|\[\s*\]\s*$)'
)
NEXT_VALUE = re.compile(r"[^\s,]")


def recognises(source: Source) -> bool:
    return bool(START.match(_uncommented(source.head)))


def read(source: Source) -> Table:
    with source.parsing("a table in JSON"):
        values = list(_values(source))
        table = _table(source.name, values[0] if len(values) == 1 else values)
    return replace(table, line_word="record")


def _uncommented(lines: Iterable[str]) -> str:
    """Return the text with comment lines left blank, so that the others keep their numbers."""
    return "".join("\n" if line.lstrip().startswith(COMMENT) else line for line in lines)


def _values(source: Source) -> Iterator[Any]:
    """Yield the file's one JSON value, or each of several that follow one another."""
    text, end, decoder = _uncommented(source.lines()), 0, json.JSONDecoder()
    while start := NEXT_VALUE.search(text, end):
        checkpoint()
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            place = f"{source.name}, line {error.lineno}, character {error.colno}"
            raise FileError(f"{place} is not valid JSON.") from error
        yield value


def _table(name: str, value: Any) -> Table:
    if isinstance(value, list):
        if _is_list_of(value, dict):
            return _table_of_records(name, value)
        rows = (list(map(_text, row if isinstance(row, list) else [row])) for row in value)
        return find_table(name, enumerate(rows, 1), ".")
    if lists := [key for key, part in value.items() if _is_list_of(part, dict)]:
        longest = max(lists, key=lambda key: len(value[key]))
        table = _table_of_records(name, value[longest])
        note = f"Of {len(lists)} lists of records in {name}, only “{longest}” was read."
        return replace(table, notes=(note,)) if len(lists) > 1 else table
    if isinstance(value.get("columns"), list) and _is_list_of(value.get("data"), list):
        return _table(name, [dict(zip(value["columns"], r, strict=True)) for r in value["data"]])
    if any(_is_list_of(part, list) for part in value.values()):
        return table_of(name, {key: _array(part) for key, part in value.items()})
    if columns := {key: part for key, part in value.items() if isinstance(part, list)}:
        if len(set(map(len, columns.values()))) > 1:
            raise FileError(f"The columns of {name} differ in length.")
        rows_of_cells = zip(*columns.values(), strict=True)
        return _table(name, [dict(zip(columns, row, strict=True)) for row in rows_of_cells])
    if nested := {key: part for key, part in value.items() if isinstance(part, dict)}:
        return _table(name, next(iter(nested.values())) if len(nested) == 1 else _records(nested))
    return _table_of_records(name, [value])


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, kind) for v in value)


def _array(value: Any) -> Any:
    array = np.array(value)
    has_nulls = array.dtype.kind == "O" and isinstance(value, list)
    return array.astype(float) if has_nulls else array


def _records(nested: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
    """Return the records of {row: {column: cell}} or of {column: {row: cell}}.

    The inner keys name rows if each inner object holds one type of cell, as a column does.
    """
    inner = list(dict.fromkeys(key for part in nested.values() for key in part))
    types = ({isinstance(v, str) for v in p.values() if v is not None} for p in nested.values())
    is_mixed = any(len(found) > 1 for found in types)
    if not all(map(str.isdigit, inner)) and (is_mixed or all(map(str.isdigit, nested))):
        return list(nested.values())
    return [{column: part.get(row) for column, part in nested.items()} for row in inner]


def _table_of_records(name: str, records: list[dict[str, Any]]) -> Table:
    limits.check_shape(name, len(records), 1)
    flat = [dict(_cells(record)) for record in records]
    keys = list(dict.fromkeys(key for record in flat for key in record))
    limits.check_shape(name, len(flat), len(keys))
    rows = ([record.get(key, "") for key in keys] for record in flat)
    return build_table(name, list(map(tidy, keys)), enumerate(rows, 1), ".")


def _cells(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """Yield a record's column names and cells. Nested values get names such as `petal.width`."""
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _cells(part, f"{path}.{key}" if path else str(key))
    else:
        yield path, _text(value)


def _text(cell: Any) -> str:
    return "" if cell is None else spell(cell) if isinstance(cell, float) else str(cell)
