"""Unpacks a dataset from a .zip, .gz, .bz2 or .xz file."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from algorithms.progress import checkpoint
from gui.core.io.disk import FileError

from . import limits
from .source import Source

SUFFIXES = (".zip", ".gz", ".bz2", ".xz")
OPENERS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml"}
HIDDEN = re.compile(r"(^|/)(\.[^/]|__MACOSX)")
PROSE = re.compile(r"read.?me|licen[cs]e|description|\bnames\b", re.I)


def decompressed(source: Source) -> Source:
    """Return the content of a compressed file, and any other file as it is."""
    for signature, opener in OPENERS.items():
        if re.match(signature, source.data):
            with source.parsing("a compressed file"), opener(io.BytesIO(source.data)) as stream:
                return replace(source, data=_read_within_limit(source.name, stream))
    return source


def members(source: Source) -> tuple[str, ...]:
    """Return the files in a zip archive. Workbooks and .npz files, though zipped, have none."""
    if not source.data.startswith((b"PK\3\4", b"PK\5\6")):
        return ()
    with source.parsing("a zip archive or workbook"), _archive(source) as archive:
        names = [member.filename for member in archive.infolist() if not member.is_dir()]
    names = [name for name in names if not HIDDEN.search(name)]
    if not names:
        raise FileError(f"{source.name} is an empty archive.")
    return () if OFFICE_MEMBERS.intersection(names) or names[0].endswith(".npy") else tuple(names)


def likeliest_member(source: Source, suffixes: Collection[str]) -> str:
    """Return the archive's largest data file, or the training file among several."""

    def rank(name: str) -> tuple[bool, bool, bool, int]:
        path = PurePosixPath(name.lower())
        size = archive.getinfo(name).file_size
        return not PROSE.search(path.name), path.suffix in suffixes, "train" in path.name, size

    with _archive(source) as archive:
        return max(members(source), key=rank)


def extracted(source: Source, member: str) -> Source:
    """Return the content of one file in a zip archive."""
    with source.parsing("a zip archive"), _archive(source) as archive:
        if archive.getinfo(member).flag_bits & 1:
            raise FileError(f"{source.name} has a password; unpack it first.")
        limits.check_bytes(source.name, archive.getinfo(member).file_size)
        with archive.open(member) as stream:
            return replace(source, data=_read_within_limit(source.name, stream))


def _archive(source: Source) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(source.data))


def _read_within_limit(name: str, stream: Any) -> bytes:
    content = io.BytesIO()
    while block := stream.read(2**20):
        checkpoint()
        content.write(block)
        limits.check_bytes(name, content.tell())
    return content.getvalue()
