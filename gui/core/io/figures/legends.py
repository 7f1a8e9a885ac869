"""Moves a still figure's legend below its plots, where it would crowd them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gui.core.pictures.page import LEGEND_ROW, Page
from gui.core.pictures.picture import Markers, Picture
from gui.core.pictures.text import Rich, plain
from gui.core.pictures.typesetting import Typesetter

from .export import drawing
from .render import measuring_typesetter
from .styles import Style

_PLATE = 26  # pixels: the legend's padding and its distance from the edge
_LARGEST_SHARE = 0.12  # of a plot, for a legend that stays on it
_GAP = plain("    ")


def with_room_for_legend(make: Callable[[float], Page], style: Style) -> Page:
    """Return the page that `make` gives when told how much height to leave for the legend."""
    page, setter = make(0), measuring_typesetter(style)
    pictures = [it.picture for it in page.tiles or [page] if it.picture and it.picture.legend]
    entries = list(dict.fromkeys(entry for it in pictures for entry in it.legend))
    with drawing():
        is_crowded = len(page.tiles) > 1 or any(_is_in_the_way(it, setter) for it in pictures)
        rows = _rows(entries, setter, style.width - _PLATE)
    is_wanted = page.style.legend == "below" or (page.style.legend == "auto" and is_crowded)
    if not (is_wanted and 0 < len(rows) * LEGEND_ROW < style.height / 3):
        return page
    return replace(_without_legend(make(len(rows) * LEGEND_ROW)), legend=rows)


def _is_in_the_way(picture: Picture, setter: Typesetter) -> bool:
    """Return whether the legend takes much of the plot, or lies over a point."""
    sizes, frame = np.array([setter.size(entry) for entry in picture.legend]), picture.frame
    size = np.array([sizes[:, 0].max(), sizes[:, 1].sum()]) + _PLATE
    whole = frame.width, frame.height
    start = (whole - size) * picture.legend_corner
    points = [it.points for it in picture.marks if isinstance(it, Markers) and it.are_data]
    pixels = frame.to_pixels(np.concatenate([np.empty((0, 2)), *points]))
    is_covered = ((pixels > start) & (pixels < start + size)).all(axis=1)
    return bool(is_covered.any() or size.prod() > _LARGEST_SHARE * np.prod(whole))


def _rows(entries: list[Rich], setter: Typesetter, width: float) -> list[Rich]:
    rows: list[Rich] = []
    for entry in entries:
        if rows and setter.size(rows[-1] + _GAP + entry)[0] <= width:
            rows[-1] += _GAP + entry
        else:
            rows.append(entry if setter.size(entry)[0] <= width else setter.fitted(entry, width))
    return rows


def _without_legend(page: Page) -> Page:
    picture = page.picture and replace(page.picture, legend=())
    return replace(page, picture=picture, tiles=[_without_legend(it) for it in page.tiles])
