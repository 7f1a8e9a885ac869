"""MATLAB's .mat: variables X and y, or a struct with `features` and `classlabels`."""

import io
import math
import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np

from algorithms.arrays import Indices
from algorithms.progress import checkpoint
from gui.files.disk import FileError
from gui.model.dataset import Dataset

from . import limits
from .source import Source
from .table import Table
from .variables import Array, label_values, table_of

HEADER_BYTES = 128
MATRIX, COMPRESSED = 14, 15
NUMBER_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
CELL, STRUCT, SPARSE, LAST_NUMERIC = 1, 2, 5, 15
COMPLEX = 0x800


def recognises(source: Source) -> bool:
    if source.data.startswith((b"MATLAB 7.3", b"\x89HDF", b"# Created by Octave")):
        raise FileError(
            f"{source.name} is in MATLAB's v7.3 (HDF5) or Octave's own format; "
            "save it again with the option -v7."
        )
    return source.data[124:HEADER_BYTES] in (b"\0\1IM", b"\1\0MI")


def read(source: Source) -> Table:
    from scipy.io import loadmat

    with source.parsing("a MATLAB file"):
        data, has_objects = _checked(source)
        loaded = loadmat(io.BytesIO(data))  # type: ignore[arg-type]
        variables = {key: value for key, value in loaded.items() if not key.startswith("__")}
        structs = {
            key: {field: value[field].item() for field in value.dtype.names}
            for key, value in variables.items()
            if value.dtype.names and len(value.dtype.names) > 1 and value.size == 1
        }
        plain = {key: value for key, value in variables.items() if not value.dtype.names}
        course = [key for key, fields in structs.items() if "classlabels" in fields]
        sheets = tuple(course or ([] if plain else structs))
        if not sheets:
            if has_objects and len(plain) < 2:
                raise FileError(
                    f"{source.name} holds MATLAB objects, such as a table or a categorical; "
                    "save a matrix X and labels y as numbers or a cellstr."
                )
            return table_of(source.name, _arrays(source.name, plain))
        sheet = source.sheets_to_try(sheets, sheets)[0]
        table = table_of(source.name, _arrays(source.name, structs[sheet]))
        return replace(table, sheets=sheets, sheet=sheet) if len(sheets) > 1 else table


def _arrays(name: str, variables: dict[str, Any]) -> dict[str, Array]:
    arrays = {}
    for key, value in variables.items():
        if hasattr(value, "toarray"):
            limits.check_cells(name, math.prod(value.shape))
            value = value.tocsc()
            value.check_format()
            value = value.toarray()
        elif value.dtype.kind == "U":  # the rows of a char matrix are padded with spaces
            value = np.strings.rstrip(value)
        elif value.dtype.kind == "O":  # a cell array
            value = np.array(["".join(map(str, np.ravel(cell))) for cell in value.ravel()], str)
        arrays[key] = value
    return arrays


def _checked(source: Source) -> tuple[bytes, bool]:
    """The file unpacked and without objects, and whether it had any.

    SciPy trusts the sizes and types in a file: wrong ones crash it or exhaust the memory.
    """
    order = "<" if source.data[126:HEADER_BYTES] == b"IM" else ">"
    parts: list[bytes | memoryview] = [source.data[:HEADER_BYTES]]
    size, has_objects = 0, False
    for kind, body in _elements(memoryview(source.data)[HEADER_BYTES:], order):
        if kind == COMPRESSED:
            unpacker = zlib.decompressobj()
            kind, length = struct.unpack(order + "II", unpacker.decompress(body, 8))
            limits.check_bytes(source.name, size + length)
            body = memoryview(unpacker.decompress(unpacker.unconsumed_tail, length + 1))
            if not unpacker.eof:
                raise ValueError("The packed data ends early or late.")
        size += len(body)
        if kind == MATRIX and _is_plain(source.name, body, order):
            parts += (struct.pack(order + "II", MATRIX, len(body)), body)
        else:
            has_objects = True
    return b"".join(parts), has_objects


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    at = 0
    while at < len(data):
        kind, length = struct.unpack_from(order + "II", data, at)
        start, padding = at + 8, 0 if kind == COMPRESSED else -length % 8
        if kind >> 16:  # a small element keeps its length and data within the tag
            kind, length, start = kind & 0xFFFF, kind >> 16, at + 4
            padding = 4 - length
        if start + length > len(data) or padding < 0:
            raise ValueError("An element runs past its end.")
        yield kind, data[start : start + length]
        at = start + length + padding


def _is_plain(name: str, matrix: memoryview, order: str) -> bool:
    """False for objects and functions, which are left out; raises if it is malformed."""
    checkpoint()
    if not matrix:
        return True
    (_, flags), (_, shape), _, *content = _elements(matrix, order)
    bits, _ = struct.unpack(order + "II", flags)
    category = bits & 0xFF
    if category in (0, 3) or category > LAST_NUMERIC:
        return False
    count = math.prod(struct.unpack(f"{order}{len(shape) // 4}I", shape))
    limits.check_cells(name, count)
    if category == STRUCT:
        (_, name_length), (_, fields), *content = content
        count *= len(fields) // struct.unpack(order + "I", name_length)[0]
    nested = category in (CELL, STRUCT)
    if not nested:
        count = (3 if category == SPARSE else 1) + bool(bits & COMPLEX)
    allowed = {MATRIX} if nested else NUMBER_TYPES
    if len(shape) < 8 or len(content) != count or any(kind not in allowed for kind, _ in content):
        raise ValueError("A variable does not hold what it announces.")
    return not nested or all(_is_plain(name, body, order) for _, body in content)


def write(stream: BinaryIO, dataset: Dataset, predictions: Indices | None) -> None:
    from scipy.io import savemat

    numbers = np.arange(1.0, len(dataset.classes) + 1)
    width = max(map(len, dataset.classes), default=0)
    fields: dict[str, Any] = {
        "shortname": dataset.source or "Drawn points",
        "numfeatures": float(len(dataset.features)),
        "classnames": np.array([name.ljust(width) for name in dataset.classes], str),
        "numclasses": float(len(dataset.classes)),
        "description": "Exported from Boundary Lab",
        "features": dataset.X,
        "classlabels": numbers[dataset.y, None],
        "featurenames": np.array(dataset.features, object),
        "labelname": dataset.label,
        "istest": dataset.test[:, None],
    }
    if predictions is not None:
        fields["predictions"] = np.append(numbers, np.nan)[predictions, None]
    y = label_values(dataset, numbers).astype(np.float64)[dataset.y, None]
    checkpoint()
    savemat(stream, {"data": fields, "X": dataset.X, "y": y})  # type: ignore[arg-type]
