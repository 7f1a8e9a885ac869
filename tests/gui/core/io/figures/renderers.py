"""Pictures as pixels: on screen, and exported and then drawn by resvg, PDFium or Pillow."""

import io

import numpy as np
import pypdfium2
import resvg_py
from PIL import Image
from PySide6.QtGui import QImage, QPainter

from gui.canvas.surface import QtSurface
from gui.core.document.view import Frame
from gui.core.pictures.palette import LIGHT

FORMATS = [".png", ".pdf", ".svg"]


def rendered(path, width):
    if path.suffix == ".pdf":
        page = pypdfium2.PdfDocument(path)[0]
        image = page.render((width - 1e-3) / page.get_width()).to_pil()
    elif path.suffix == ".svg":
        png = resvg_py.svg_to_bytes(svg_path=str(path), width=width, dpi=96, skip_system_fonts=True)
        image = Image.open(io.BytesIO(png))
    else:
        image = Image.open(path)
    return np.array(image.convert("RGB"), int)


def on_screen(paint, frame: Frame, colours=LIGHT):
    """Return the pixels that `paint` leaves on the screen's surface."""
    image = QImage(int(frame.width), int(frame.height), QImage.Format.Format_RGBX8888)
    image.fill(colours.hex("paper"))
    with QPainter(image) as painter:
        surface = QtSurface(colours)
        surface.begin(painter, frame)
        paint(surface)
    return np.array(image.constBits(), int).reshape(image.height(), image.width(), 4)[..., :3]
