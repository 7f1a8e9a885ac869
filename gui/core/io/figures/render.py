"""Draws a page as a matplotlib figure."""

import io
from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from algorithms.errors import Refusal
from gui.core.document.slide_image import SlideImage
from gui.core.pictures.drawing import Element, TextBox, draw_element, elements
from gui.core.pictures.page import Page
from gui.core.pictures.page_layout import PageLayout, Part, lay_out_page
from gui.core.pictures.picture import Label, Picture
from gui.core.pictures.text import Rich
from gui.core.pictures.typesetting import Typesetter

from .axes import draw_axes
from .styles import Style
from .surface import FigureSurface


def render(page: Page | PageLayout, style: Style) -> Figure:
    points_a_pixel = style.points_a_pixel
    figure = Figure(facecolor="none" if style.transparent else style.palette.hex("paper"))
    surface = FigureSurface(figure, style.palette, points_a_pixel, style.serif)
    layout = lay_out_page(page, Typesetter(surface)) if isinstance(page, Page) else page
    if style.is_exact:
        if (excess := max(layout.width / style.width, layout.height / style.height)) > 1.001:
            raise Refusal(
                f"This needs {excess - 1:.0%} more room than the size allows; "
                "choose a larger size, a smaller font or fewer panels."
            )
        layout = replace(layout, width=style.width, height=style.height)
    figure.set_size_inches(layout.width * points_a_pixel / 72, layout.height * points_a_pixel / 72)
    for part in layout.parts:
        surface.use_styles(part.class_styles)
        _draw_part(part, surface)
    return figure


def measuring_typesetter(style: Style) -> Typesetter:
    """Return a typesetter that measures text before there is a figure to draw on."""
    return Typesetter(FigureSurface(Figure(), style.palette, 1, style.serif))


def _draw_part(part: Part, surface: FigureSurface) -> None:
    if isinstance(picture := part.content, SlideImage):
        surface.move_to(0, 0)
        surface.image(np.asarray(Image.open(io.BytesIO(picture.data))), *part.image_box)
        return
    if not isinstance(picture, Picture):
        surface.move_to(part.x, part.y, part.zoom)
        Typesetter(surface).draw_sheet(picture, part.width)
        return
    x, y = part.x + picture.margins[0] * part.zoom, part.y + picture.margins[1] * part.zoom
    surface.move_to(x, y, part.zoom, clip=(picture.frame.width, picture.frame.height))
    setter = Typesetter(surface)
    for element in elements(picture, setter):
        draw_element(_within(element, picture.frame.width, setter), picture.frame, setter)
    draw_axes(picture, surface, x, y, part.zoom)


def _within(element: Element, width: float, setter: Typesetter) -> Element:
    """Return the element, with any text that would pass the plot's edge made small enough."""

    def narrowed(line: Rich, room: float) -> Rich:
        return setter.fitted(line, max(room, 1)) if setter.size(line)[0] > room else line

    if isinstance(element, Label):
        return replace(element, text=narrowed(element.text, width - 8))
    if isinstance(element, TextBox):
        box = TextBox.around([narrowed(line, width - 20) for line in element.lines], setter)
        return replace(box, x=max(min(element.x, width - 2 - box.size[0]), 2), y=element.y)
    return element
