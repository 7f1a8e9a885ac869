"""Pictures as matrices, and folders of them as datasets."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from algorithms.progress import checkpoint
from gui.core.document.dataset import MAX_CLASSES, Dataset
from gui.core.io.datasets.limits import check_shape

from .disk import FileError, reading

KINDS = {"Pictures": (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".pgm", ".tif", ".tiff", ".webp")}


def read_on_white(path: Path) -> Image.Image:
    """Return the picture upright, with white behind whatever is transparent."""
    with reading(path) as stream:
        try:
            image = ImageOps.exif_transpose(Image.open(stream))
            if image.mode.startswith("I;16"):  # converting would clip it
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            paper = Image.new("RGBA", image.size, "white")
            return Image.alpha_composite(paper, image.convert("RGBA"))
        except Image.DecompressionBombError as error:
            raise FileError(f"{path.name} has too many pixels; save a smaller copy.") from error
        except (OSError, ValueError, SyntaxError) as error:
            raise FileError(f"{path.name} is not a picture that can be read.") from error


def read_grey(path: Path, longest_side: int | None = None) -> np.ndarray:
    """Return a picture's grey levels, from 0 to 255, with the top row first."""
    grey = read_on_white(path).convert("L")
    if longest_side:
        grey.thumbnail((longest_side, longest_side))
    return np.asarray(grey)


def pictures_in(folder: Path) -> list[Path]:
    """Return the pictures in the folder's subfolders, without the hidden ones."""
    return sorted(
        path
        for path in folder.glob("*/*")
        if path.suffix.lower() in KINDS["Pictures"]
        and "." not in (path.name[0], path.parent.name[0])
    )


def read_folder(folder: Path) -> Dataset:
    """Read a folder as a dataset: each subfolder is a class, and each picture in it a row."""
    files = pictures_in(folder)
    classes = tuple(dict.fromkeys(path.parent.name for path in files))
    if not 1 <= len(classes) <= MAX_CLASSES:
        raise FileError(
            f"{folder.name} needs a subfolder of pictures for each class, {MAX_CLASSES} at most."
        )
    height, width = read_grey(files[0]).shape
    check_shape(folder.name, len(files), height * width)
    X = np.empty((len(files), height * width))
    for row, path in enumerate(files):
        checkpoint(row / len(files))
        if (grey := read_grey(path)).shape != (height, width):
            raise FileError(
                f"{path.parent.name}/{path.name} is {grey.shape[1]} × {grey.shape[0]}, but "
                f"{files[0].name} is {width} × {height}; all must be of one size."
            )
        X[row] = grey.ravel()
    y = np.array([classes.index(path.parent.name) for path in files], np.intp)
    names = tuple(f"pixel {r + 1},{c + 1}" for r in range(height) for c in range(width))
    test = np.zeros(len(y), bool)
    return Dataset(X, y, test, names, classes, "folder", folder.name, image=(height, width))
