"""The numbers behind a plot, as a table."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from algorithms.arrays import Floats

from .palette import Colour
from .picture import Area, Arrow, Lines, Markers, Picture

Numbers = Sequence[tuple[str, Collection[float] | Collection[str]]]  # named columns of one length


def drawn_numbers(picture: Picture, class_names: Sequence[str]) -> Numbers:
    """Return a row for each point that a picture with axes draws, with the name of its series."""
    assert picture.axis_names
    (across, up), seen = picture.axis_names, Counter[str]()
    names, parts = list[str](), [np.empty((0, 2))]
    for kind, colour, points in _series(picture):
        is_class = isinstance(colour, int) and colour < len(class_names)
        name = f"{class_names[int(colour)]}: {kind}" if is_class else kind
        seen[name] += 1
        parts.append(points[~np.isnan(points).all(axis=1)])
        names += [name if seen[name] == 1 else f"{name} {seen[name]}"] * len(parts[-1])
    if any(not _reads_as(text, place) for place, text in picture.ticks):
        across = f"position on the axis of {across}"
        names += [f"tick {text}" for _, text in picture.ticks]
        parts.append(np.array([[place, np.nan] for place, _ in picture.ticks]))
    xs, ys = np.concatenate(parts).T
    return [("series", names), (across, xs), (up, ys)]


def _reads_as(text: str, place: float) -> bool:
    return text.replace("−", "-") == f"{place:g}"


def _series(picture: Picture) -> Iterator[tuple[str, Colour, Floats]]:
    for mark in picture.marks:
        match mark:
            case Lines() if not _is_cursor(mark, picture):
                yield mark.name or "line", mark.colour, mark.points
            case Area():
                yield "area", mark.colour, mark.corners
            case Arrow():
                yield "arrow", mark.colour, np.array([mark.start, mark.end])
            case Markers(points, symbols, which):
                which = np.zeros(len(points), np.intp) if which is None else which
                for index in np.unique(which):
                    if symbols[index].colour != "paper":  # which only backs another symbol
                        yield "points", symbols[index].colour, points[which == index]


def _is_cursor(line: Lines, picture: Picture) -> bool:
    """Return whether the line only marks a place, from the plot's bottom to its top."""
    if len(line.points) != 2:
        return False
    (x0, y0), (x1, y1) = line.points
    bottom, top = picture.frame.extent[2:]
    return bool(x0 == x1 and abs(y1 - y0) >= 0.99 * (top - bottom))
