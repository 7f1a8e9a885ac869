"""MATLAB's .mat: variables X and y, or a struct with `features` and `classlabels`."""

import io
import math
import re
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np

from algorithms.arrays import Indices
from algorithms.progress import checkpoint
from gui.core.document.dataset import Dataset
from gui.core.io.disk import FileError

from . import limits
from .matlab_check import HEADER_BYTES, check_and_unpack
from .source import Source
from .table import Table
from .variables import OTHER_ARRAY, Array, label_values, table_of

# Version 4 has no signature: a file starts with a matrix's type, shape, imaginary flag and name.
VERSION_4 = re.compile(
    rb"([\0-\x34]\0\0\0.{8}[\0\1]\0{3}[\2-\x40]\0{3}|\0\0[\3\4].{9}\0{3}[\0\1]\0{3}[\2-\x40])\w+\0",
    re.DOTALL,
)


def recognises(source: Source) -> bool:
    is_version_5 = source.data[124:HEADER_BYTES] in (b"\0\1IM", b"\1\0MI")
    return is_version_5 or bool(VERSION_4.match(source.data))


def read(source: Source) -> Table:
    from scipy.io import loadmat

    with source.parsing("a MATLAB file"):
        data, has_objects = source.data, False
        if not VERSION_4.match(source.data):
            data, has_objects = check_and_unpack(source)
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
            table = table_of(source.name, _arrays(source.name, plain))
            return _with_unused(table, variables.keys() - plain.keys())
        sheet = source.sheets_to_try(sheets, sheets)[0]
        table = table_of(source.name, _arrays(source.name, structs[sheet]))
        table = _with_unused(table, variables.keys() - {*sheets, "X", "y"})  # an export has both
        return replace(table, sheets=sheets, sheet=sheet) if len(sheets) > 1 else table


def _with_unused(table: Table, variables: set[str]) -> Table:
    others = dict.fromkeys(sorted(variables), OTHER_ARRAY)
    return replace(table, unused_arrays={**table.unused_arrays, **others})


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
        "classlabels": np.append(numbers, np.nan)[dataset.y, None],
        "featurenames": np.array(dataset.features, object),
        "labelname": dataset.label,
        "istest": dataset.test[:, None],
    }
    if predictions is not None:
        fields["predictions"] = np.append(numbers, np.nan)[predictions, None]
    y = np.append(label_values(dataset, numbers), np.nan)[dataset.y, None]
    checkpoint()
    savemat(stream, {"data": fields, "X": dataset.X, "y": y})  # type: ignore[arg-type]
