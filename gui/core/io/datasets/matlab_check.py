"""Checks a .mat file's structure before SciPy reads it.

SciPy trusts the sizes and types in a file: wrong ones crash it or exhaust the memory.
"""

import math
import struct
import zlib
from collections.abc import Iterator

from algorithms.errors import Refusal
from algorithms.progress import checkpoint

from . import limits
from .source import Source

HEADER_BYTES = 128
MATRIX, COMPRESSED = 14, 15
NUMBER_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
CELL, STRUCT, SPARSE, LAST_NUMERIC = 1, 2, 5, 15
COMPLEX = 0x800


def check_and_unpack(source: Source) -> tuple[bytes, bool]:
    """Return the file unpacked and without MATLAB objects, and whether there were any."""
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
                raise Refusal("The packed data ends early or late.")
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
            raise Refusal("An element runs past its end.")
        yield kind, data[start : start + length]
        at = start + length + padding


def _is_plain(name: str, matrix: memoryview, order: str) -> bool:
    """Return whether a variable is free of objects and functions. A malformed one is refused."""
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
        count = (2 if category == SPARSE else 0) + (2 if bits & COMPLEX else 1)  # indices, values
    allowed = {MATRIX} if nested else NUMBER_TYPES
    if len(shape) < 8 or len(content) != count or any(kind not in allowed for kind, _ in content):
        raise Refusal("A variable does not hold what it announces.")
    return not nested or all(_is_plain(name, body, order) for _, body in content)
