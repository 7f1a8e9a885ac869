"""Reads picture files and the pages of PDFs as pictures for slides."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import pypdfium2
from PIL import Image

from algorithms.child_processes import ChildDied, Pool
from algorithms.errors import Refusal
from algorithms.progress import checkpoint, without_progress
from gui.core.document.slide_image import LONGEST_SIDE, MAX_MEGABYTES, SlideImage, require_room

from .disk import FileError, reading
from .images import read_on_white

T = TypeVar("T")

_LARGEST_PNG = 700_000  # bytes; a larger one is likely a photograph, which JPEG suits
_LONGEST_DESCRIPTION = 1000
_RANGE = re.compile(r"(\d{1,9})(?: *(-) *(\d{1,9})?)?")


def read_picture(path: Path) -> tuple[SlideImage, bool]:
    """Return the picture, and whether it had to be reduced."""
    with reading(path) as stream:
        if stream.seek(0, io.SEEK_END) > MAX_MEGABYTES * 1e6:
            raise FileError(f"{path.name} is over the {MAX_MEGABYTES} MB that a lesson can hold.")
    image = read_on_white(path).convert("RGB")
    is_reduced = max(image.size) > LONGEST_SIDE
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return _compressed(image, path.stem), is_reduced


def page_count(path: Path) -> int:
    return _in_a_child(path, partial(_count, path))


def page_numbers(text: str, count: int) -> list[int]:
    """Return the pages that a text such as "1-3, 7, 10-" names."""
    pages: list[int] = []
    for part in text.replace("\N{EN DASH}", "-").strip(", ").split(","):
        if not (found := _RANGE.fullmatch(part.strip())):
            raise Refusal("Write the pages as in 1-3, 7.")
        first = int(found[1])
        last = int(found[3] or count) if found[2] else first
        if missing := [it for it in (first, last) if not 1 <= it <= count]:
            raise Refusal(f"There is no page {missing[0]}: the pages are 1 to {count}.")
        if last < first:
            raise Refusal(f"Write {first}-{last} as {last}-{first}.")
        pages += range(first, last + 1)
    return pages


def read_pages(path: Path, pages: Sequence[int], held: Sequence[SlideImage]) -> list[SlideImage]:
    """Read a PDF's pages, counted from 1. Refuse once they do not fit beside those `held`."""
    images: list[SlideImage] = []
    for page in pages:
        checkpoint(len(images) / len(pages))
        with without_progress():
            images.append(_in_a_child(path, partial(_page, path, page)))
        require_room([*held, *images])
    return images


def _in_a_child(path: Path, call: Callable[[], T]) -> T:
    """Call PDFium in a child process, since it may be slow or crash, and is not thread-safe."""
    try:
        return _pool().run(call)
    except ChildDied as error:
        raise FileError(f"{path.name} is damaged: reading it failed.") from error


@cache
def _pool() -> Pool:
    return Pool(libraries=(__name__,))


@contextmanager
def _opened(path: Path) -> Iterator[pypdfium2.PdfDocument]:
    with reading(path) as stream:
        try:
            with pypdfium2.PdfDocument(stream) as document:
                document.init_forms()
                yield document
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                advice = "Save a copy without one, and insert that."
                raise FileError(f"{path.name} is locked with a password. {advice}") from error
            raise FileError(f"{path.name} is damaged, or is not a PDF.") from error


def _count(path: Path) -> int:
    with _opened(path) as document:
        return len(document)


def _page(path: Path, number: int) -> SlideImage:
    with _opened(path) as document:
        page = document[number - 1]
        scale = (LONGEST_SIDE - 0.01) / max(page.get_size())  # the size is rounded up
        words = " ".join(page.get_textpage().get_text_range().split())[:_LONGEST_DESCRIPTION]
        image = page.render(scale).to_pil().convert("RGB")
        return _compressed(image, words or f"Page {number} of {path.stem}")


def _compressed(image: Image.Image, description: str) -> SlideImage:
    image.info.clear()  # such as where a photograph was taken
    image.save(png := io.BytesIO(), "png", compress_level=3)
    data = png.getvalue()
    if len(data) > _LARGEST_PNG:
        image.save(jpeg := io.BytesIO(), "jpeg", quality=90, subsampling=0)
        data = min(data, jpeg.getvalue(), key=len)
    return SlideImage.of(data, image.size, description.encode(errors="replace").decode())
