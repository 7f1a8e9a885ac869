"""Adds slides' pictures to a PDF. matplotlib would resample them, and hold them all in memory."""

import io
from collections.abc import Sequence
from typing import BinaryIO

import pypdfium2
from PIL import Image

from algorithms.progress import checkpoint
from gui.core.document.slide_image import SlideImage
from gui.core.pictures.page_layout import Part


def write_with_images(
    pdf: bytes, images: Sequence[tuple[int, Part]], points_a_pixel: float, stream: BinaryIO
) -> None:
    """Write the PDF, with each picture on the page of that index."""
    with pypdfium2.PdfDocument(pdf) as document:
        for index, part in images:
            checkpoint()
            image = part.content
            assert isinstance(image, SlideImage)
            page, drawn = document[index], pypdfium2.PdfImage.new(document)
            if image.kind == "jpeg":
                drawn.load_jpeg(io.BytesIO(image.data), inline=True)
            else:
                pixels = Image.open(io.BytesIO(image.data)).convert("RGB")
                drawn.set_bitmap(pypdfium2.PdfBitmap.from_pil(pixels))
            x, y, width, height = (side * points_a_pixel for side in part.image_box)
            bottom = page.get_height() - y - height
            drawn.set_matrix(pypdfium2.PdfMatrix(width, 0, 0, height, x, bottom))
            page.insert_obj(drawn)
            page.gen_content()
            page.close()
        document.save(stream)
