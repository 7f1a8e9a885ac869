"""Smooth lines along the edges between pixels of different classes.

Coordinates are in pixels, with the image's corner at (0, 0). Lines are joined in one array, with a
row of NaN after each.
"""

import numpy as np

from ..arrays import Floats, Indices, Mask
from ..geometry.lines import joined_by
from ..progress import checkpoint
from .grid import Image

_TOLERANCE = 0.5  # pixels


def edge_pixels(image: Image) -> Mask:
    """Mark the pixels whose class differs from that of the pixel below or to the left."""
    edges = np.zeros(image.shape, bool)
    np.not_equal(image[1:], image[:-1], out=edges[1:])
    edges[:, 1:] |= image[:, 1:] != image[:, :-1]
    return edges


def trace_boundary(image: Image, most_edges: float = np.inf) -> Floats | None:
    """Return the boundary as smooth lines, or None if it has over `most_edges` pixel edges."""
    import shapely  # slow to import, so not at launch

    upright, level = image[:, 1:] != image[:, :-1], image[1:] != image[:-1]
    count = np.count_nonzero(upright) + np.count_nonzero(level)
    if count > most_edges:
        return None
    if count == 0:
        return np.empty((0, 2))
    checkpoint()
    stride = image.shape[1] + 1
    tails, heads, is_first = _chains(*_edges(image, upright, level))
    corners, line = _smoothed(tails, heads, is_first, stride)
    lines = shapely.simplify(
        shapely.linestrings(corners, indices=line), _TOLERANCE, preserve_topology=False
    )
    return joined_by(*shapely.get_coordinates(lines, return_index=True))


def _edges(image: Image, upright: Mask, level: Mask) -> tuple[Indices, Indices]:
    """Return the two corners of each edge, in the order that has the higher class on the left."""
    width = image.shape[1]
    row, column = np.divmod(np.flatnonzero(upright), max(width - 1, 1))
    low, back = row * (width + 1) + column + 1, image[row, column] < image[row, column + 1]
    row, column = np.divmod(np.flatnonzero(level), width)
    left, flip = (row + 1) * (width + 1) + column, image[row + 1, column] < image[row, column]
    tails = np.concatenate([np.where(back, low + width + 1, low), left + flip])
    heads = np.concatenate([np.where(back, low, low + width + 1), left + ~flip])
    return tails, heads


def _chains(tails: Indices, heads: Indices) -> tuple[Indices, Indices, Mask]:
    """Put the edges in walking order. A chain ends where three edges meet, or where it began."""
    from scipy.sparse import csgraph, csr_array

    order = np.argsort(tails)
    tails, heads, count = tails[order], heads[order], len(tails)
    following = tails.searchsorted(heads).clip(max=count - 1)
    goes_on = (tails[following] == heads) & np.r_[tails[1:] != tails[:-1], True][following]
    goes_on &= np.bincount(following[goes_on], minlength=count)[following] == 1
    is_led = np.zeros(count, bool)
    is_led[following[goes_on]] = True

    # One search walks every chain, by way of a ladder of extra nodes that each point to an edge:
    # first to those that begin a chain, then to the rest, which finds the loops.
    rungs = np.column_stack(
        [np.argsort(is_led, kind="stable"), np.roll(np.arange(count, 2 * count), -1)]
    )
    targets = np.concatenate([np.where(goes_on, following, np.arange(count)), rungs.ravel()])
    offsets = np.concatenate([np.arange(count), np.arange(count, 3 * count + 1, 2)])
    graph = csr_array((np.ones(3 * count), targets, offsets), shape=(2 * count, 2 * count))
    walk = csgraph.depth_first_order(graph, count, return_predecessors=False)
    is_edge = walk < count
    return tails[walk[is_edge]], heads[walk[is_edge]], ~is_edge[:-1][is_edge[1:]]


def _smoothed(
    tails: Indices, heads: Indices, is_first: Mask, stride: int
) -> tuple[Floats, Indices]:
    """Return the corners of the smoothed chains, and each corner's chain.

    The middles of a staircase's steps lie on the line that it was drawn from. So each straight run
    gives its middle, and its start only at a true corner or at a chain's start.
    """
    direction = heads - tails
    starts = np.flatnonzero(is_first | np.r_[True, direction[1:] != direction[:-1]])
    ends = np.r_[starts[1:], len(tails)] - 1
    begins, is_long = is_first[starts], ends > starts
    points = np.empty((len(starts), 3, 2))
    points[:, 0, 1], points[:, 0, 0] = np.divmod(tails[starts], stride)
    points[:, 2, 1], points[:, 2, 0] = np.divmod(heads[ends], stride)
    points[:, 1] = (points[:, 0] + points[:, 2]) / 2
    kept = np.ones((len(starts), 3), bool)
    kept[:, 0], kept[:, 2] = begins | (is_long & np.roll(is_long, 1)), np.roll(begins, -1)
    chosen = np.flatnonzero(kept)
    return points.reshape(-1, 2).take(chosen, axis=0), (begins.cumsum() - 1)[chosen // 3]
