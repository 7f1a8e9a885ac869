"""Moves a still figure's legend below its plots, where it would crowd them."""

from collections.abc import Callable
from dataclasses import replace

from gui.core.pictures.drawing import legend_box, points_under
from gui.core.pictures.page import LEGEND_ROW, SHARPNESS, Page
from gui.core.pictures.picture import Picture
from gui.core.pictures.text import Rich, plain
from gui.core.pictures.typesetting import Typesetter

from .export import drawing
from .render import measuring_typesetter
from .styles import Style

_DRAFT_SHARPNESS = 0.25
_MARGINS = 26  # pixels, beside the rows
_LARGEST_SHARE = 0.1  # of a plot, for a legend that stays on it
_GAP = plain("    ")


def with_room_for_legend(make: Callable[[float, float], Page], style: Style, place: str) -> Page:
    """Return the page that `make` gives for the height to leave for the legend, and a sharpness.

    A draft of few pixels tells what the legend holds, so the exact regions are found only once.
    """
    if place not in ("auto", "below"):
        return make(0, SHARPNESS)
    draft, setter = make(0, _DRAFT_SHARPNESS), measuring_typesetter(style)
    with drawing():
        is_crowded = len(draft.tiles) > 1 or any(
            _is_in_the_way(it, setter) for it in _with_legends(draft)
        )
    reserved = len(_rows_below(draft, style)) if place == "below" or is_crowded else 0
    page = make(reserved * LEGEND_ROW, SHARPNESS)
    rows = _rows_below(page, style) if reserved else []
    if len(rows) != reserved:  # the draft was too coarse to show some mark
        page = make(len(rows) * LEGEND_ROW, SHARPNESS)
    return replace(_without_legend(page), legend=rows) if rows else page


def _with_legends(page: Page) -> list[Picture]:
    return [it.picture for it in page.tiles or [page] if it.picture and it.picture.legend]


def _rows_below(page: Page, style: Style) -> list[Rich]:
    """Return the legends' entries in rows, or no rows if they would take too much of the page."""
    entries = list(dict.fromkeys(entry for it in _with_legends(page) for entry in it.legend))
    with drawing():
        rows = _rows(entries, measuring_typesetter(style), style.width - _MARGINS)
    return rows if len(rows) * LEGEND_ROW < style.height / 3 else []


def _is_in_the_way(picture: Picture, setter: Typesetter) -> bool:
    """Return whether the legend takes much of the plot, or lies over a point."""
    box, frame = legend_box(picture, setter), picture.frame
    is_large = box.size[0] * box.size[1] > _LARGEST_SHARE * frame.width * frame.height
    return is_large or len(box.lines) < len(picture.legend) or points_under(box, picture) > 0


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
