"""NumPy's .npz and .npy. Pickles are never loaded: they can run code."""

import io
import math
import zipfile
from typing import IO, BinaryIO

import numpy as np

from algorithms.arrays import Indices
from algorithms.progress import checkpoint
from gui.core.document.dataset import Dataset
from gui.core.io.disk import FileError

from . import limits
from .source import Source
from .table import Table, quoted
from .variables import Array, label_values, table_of

SINGLE = b"\x93NUMPY"


def recognises(source: Source) -> bool:
    if not source.data.startswith(b"PK"):
        return source.data.startswith(SINGLE)
    length = int.from_bytes(source.data[26:28], "little")  # of the first member's name
    return source.data[30 : 30 + length].endswith(b".npy")


def read(source: Source) -> Table:
    with source.parsing("a NumPy file"):
        if source.data.startswith(SINGLE):
            return table_of(source.name, {"X": _array(source.name, "X", io.BytesIO(source.data))})
        arrays = {}
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            limits.check_archive(source.name, archive)
            for member in archive.namelist():
                checkpoint()
                if (key := member.removesuffix(".npy")) != member:
                    with archive.open(member) as stream:
                        arrays[key] = _array(source.name, key, stream)
        return table_of(source.name, arrays)


def _array(name: str, key: str, stream: IO[bytes]) -> Array:
    npy = np.lib.format
    old = npy.read_magic(stream) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(stream)
    if dtype.hasobject:
        raise FileError(
            f"The array {quoted(key)} in {name} holds pickled objects, which could run code; "
            "save it as numbers or with astype(str)."
        )
    limits.check_cells(name, math.prod(shape))
    limits.check_bytes(name, math.prod(shape) * dtype.itemsize)
    stream.seek(0)
    array = npy.read_array(stream, allow_pickle=False)
    if dtype.kind == "U":  # NumPy would make broken strings of invalid characters
        array.astype(dtype.newbyteorder("<"), copy=False).tobytes().decode("utf-32-le")
    return array


def write(stream: BinaryIO, dataset: Dataset, predictions: Indices | None) -> None:
    classes = np.array(dataset.classes, str)
    labels = label_values(dataset, classes)
    if len(dataset.unlabelled):
        labels = np.append(labels, "" if labels is classes else np.nan)
    arrays: dict[str, Array] = {
        "X": dataset.X,
        "y": labels[dataset.y],
        "feature_names": np.array(dataset.features, str),
        "class_names": classes,
        "label_name": np.array(dataset.label),
        "is_test": dataset.test,
    }
    if predictions is not None:
        arrays["predictions"] = np.append(classes, "")[predictions]
    checkpoint()
    np.savez(stream, allow_pickle=False, **arrays)
