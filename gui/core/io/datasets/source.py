"""A file's content, as bytes or as lines."""

import codecs
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from algorithms.progress import Cancelled, checkpoint
from gui.core.io.disk import FileError

from . import limits
from .table import find_name, quoted

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
CODE_PAGES = {
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "gb18030": "Chinese (GB18030)",
    "cp932": "Japanese (Shift JIS, cp932)",
    "cp949": "Korean (cp949)",
}
# The preview offers these, though only those above are detected.
ENCODINGS = CODE_PAGES | {
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (cp874)",
    "cp950": "Traditional Chinese (Big5, cp950)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS, cp850)",
    "utf-8": "Unicode (UTF-8)",
}
BLOCK = 2**15
HEAD_LINES = 200
HEAD_CHARACTERS = 200_000


@dataclass(frozen=True)
class Source:
    """A file's name and bytes, as the readers get them."""

    name: str
    data: bytes
    sheet: str | None = None  # the one asked for
    asked_encoding: str | None = None

    @cached_property
    def encoding(self) -> str:
        """Python's name for the encoding that was asked for, or else detected."""
        name = self.asked_encoding or self._detected_encoding()
        try:
            "a".encode(name)  # codecs such as base64 are not for text
        except (LookupError, ValueError):
            raise FileError(
                f"There is no encoding {quoted(name)}; try one like utf-8, windows-1251 or big5."
            ) from None
        return codecs.lookup(name).name

    def _detected_encoding(self) -> str:
        import chardet

        candidates = (*UNICODE, *CODE_PAGES)
        found = chardet.detect(self.data, include_encodings=candidates, max_bytes=len(self.data))
        if found["encoding"] is None:
            raise FileError(f"{self.name} is neither text nor a dataset in a known format.")
        return found["encoding"]

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self._blocks())

    def _blocks(self) -> Iterator[list[str]]:
        stream = io.BytesIO(self.data)
        text = io.TextIOWrapper(
            stream, "utf-8-sig" if self.encoding == "utf-8" else self.encoding, newline=""
        )
        try:
            while block := text.readlines(BLOCK):
                checkpoint(stream.tell() / len(self.data))
                yield block
        except UnicodeError as error:
            title = ENCODINGS.get(self.encoding, self.encoding)
            raise FileError(
                f"{self.name} is not text in {title}; choose its encoding, or save it as UTF-8."
            ) from error

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank."""
        lines, size = [], 0
        for line in islice(filter(str.strip, self.lines()), HEAD_LINES):
            lines.append(line)
            size += len(line)
            if size > HEAD_CHARACTERS and len(lines) > 4:
                break
        return lines

    def check_length(self, columns: int, first_line: int = 1) -> None:
        """Refuse a table that is too long, before the slow work of parsing."""
        step = 2**22
        ends = sum(self.data.count(b"\n", at, at + step) for at in range(0, len(self.data), step))
        if ends <= limits.MAX_ROWS and ends * columns <= limits.MAX_CELLS:
            return
        lines, starts = islice(self.lines(), first_line - 1, None), Counter[str]()
        while block := [line.lstrip(" \t\r\n,;")[:1] for line in islice(lines, 1000)]:
            starts.update(start for start in block if start not in "#%@")
            # Some of the lines that start with no number may be footnotes.
            wordy = sum(count for start, count in starts.items() if start not in "0123456789+-.")
            limits.check_shape(self.name, starts.total() - min(wordy, HEAD_LINES), columns)

    def sheets_to_try(self, sheets: Sequence[str], usual: Sequence[str]) -> Sequence[str]:
        """Return the sheet asked for, by name or by number; the usual ones if none was."""
        if self.sheet is None:
            return usual or sheets
        return [sheets[find_name(self.name, "sheet", sheets, self.sheet)]]

    @contextmanager
    def parsing(self, kind: str) -> Iterator[None]:
        """Report any error in the block as a damaged file.

        Libraries fail on damaged files with errors of every type, Rust panics among them.
        """
        try:
            yield
        except (FileError, Cancelled, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:
            raise FileError(f"{self.name} is damaged, or is not {kind}.") from error
