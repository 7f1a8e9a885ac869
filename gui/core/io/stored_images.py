"""A lesson's pictures in its file, or for a recovery copy, in a folder beside the file."""

import base64
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, BinaryIO

import msgspec

from algorithms.progress import checkpoint
from gui.core.document.slide_image import LONGEST_SIDE, SlideImage

from .checks import require
from .disk import reading, writing


class StoredImage(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    sha256: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]
    description: str
    data: str | None = None  # in base 64


def folder_beside(path: Path) -> Path:
    return path.with_suffix(".pictures")


def write_beside(images: Sequence[SlideImage], path: Path) -> None:
    """Write those pictures that the file's folder does not have yet."""
    for image in images:
        if not (file := folder_beside(path) / image.digest).exists():
            checkpoint()
            file.parent.mkdir(mode=0o700, exist_ok=True)
            with writing(file) as stream:
                stream.write(image.data)


def write_list(images: Sequence[SlideImage], stream: BinaryIO, with_data: bool) -> None:
    """Write a JSON list, a picture at a time so that the window is never kept waiting."""
    for at, image in enumerate(images):
        checkpoint()
        data = base64.b64encode(image.data).decode() if with_data else None
        stream.write(b"," if at else b"[")
        stream.write(msgspec.json.encode(StoredImage(image.digest, image.description, data)))
    stream.write(b"]")


def restored_image(saved: msgspec.Raw, path: Path) -> SlideImage:
    from PIL import Image  # not at launch

    checkpoint()
    stored = msgspec.json.decode(saved, type=StoredImage)
    if stored.data is None:
        with reading(folder_beside(path) / stored.sha256) as stream:
            data = stream.read()
    else:
        data = base64.b64decode(stored.data)
    try:
        size = Image.open(io.BytesIO(data), formats=("PNG", "JPEG")).size
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError("a picture cannot be read") from error
    image = SlideImage.of(data, size, stored.description)
    require(image.digest == stored.sha256, "a picture does not match its checksum")
    require(max(size) <= LONGEST_SIDE, "a picture is too large")
    return image
