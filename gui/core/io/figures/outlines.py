"""Regions as polygons, traced from the same pixels that the screen shows."""

from collections import defaultdict

import numpy as np
import shapely
from matplotlib.path import Path

from algorithms.regions.boundary import trace_boundary
from algorithms.regions.grid import Image
from gui.core.document.view import Frame
from gui.core.pictures.surface import corners


def region_paths(image: Image, frame: Frame) -> list[tuple[int, Path]]:
    """Return a (value, path in pixels) pair for each value in the image.

    The first path fills the frame, so that no seams show between the others.
    """
    whole = corners(0, frame.width, 0, frame.height)
    height, width = image.shape
    points = np.asarray(trace_boundary(image[::-1])) * [frame.width / width, frame.height / height]
    is_gap = np.isnan(points[:, 0])
    _lengthen_open_ends(points, np.flatnonzero(is_gap))
    lines = shapely.linestrings(points[~is_gap], indices=is_gap.cumsum()[~is_gap])
    network = shapely.union_all([*shapely.get_parts(lines), shapely.LineString(whole)])
    faces = shapely.orient_polygons(shapely.get_parts(shapely.polygonize([network])))

    x, y = shapely.get_coordinates(_interior_points(faces)).T
    rows = ((1 - y / frame.height) * height).astype(int).clip(0, height - 1)
    columns = (x / frame.width * width).astype(int).clip(0, width - 1)
    classes = image[rows, columns]

    rings = defaultdict(list)
    for ring, face in zip(*shapely.get_rings(faces, return_index=True), strict=True):
        rings[int(classes[face])].append(Path(shapely.get_coordinates(ring), closed=True))
    background = max(rings, key=lambda c: sum(map(len, rings[c])))
    del rings[background]
    others = [(c, Path.make_compound_path(*paths)) for c, paths in rings.items()]
    return [(background, Path(whole, closed=True)), *others]


def _lengthen_open_ends(points: np.ndarray, gaps: np.ndarray) -> None:
    """Extend open lines a little, so that rounding leaves no gap at the frame or a junction."""
    first, last = np.r_[0, gaps + 1][:-1], gaps - 1
    is_open = (points[first] != points[last]).any(axis=1)
    for end, before in ((first[is_open], first[is_open] + 1), (last[is_open], last[is_open] - 1)):
        direction = points[end] - points[before]
        points[end] += 1e-3 * direction / np.hypot(*direction.T).clip(min=1e-12)[:, None]


def _interior_points(faces: np.ndarray) -> np.ndarray:
    """Return a point well inside each face, where smoothing cannot have changed the pixel."""
    cores = shapely.buffer(faces, -1, quad_segs=1)
    return np.asarray(shapely.point_on_surface(np.where(shapely.is_empty(cores), faces, cores)))
