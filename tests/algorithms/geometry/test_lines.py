import numpy as np
import pytest

from algorithms.geometry.lines import linear_boundary, polygon_where


def moved_boundary(W, offset, unit):
    """Return the boundary of the same model on x·unit + offset, moved back."""
    w = W[:, :2] / unit
    W = np.column_stack([w, W[:, 2] - w @ offset])
    extent = np.multiply([-2, 3, -2, 2], np.repeat(unit, 2)) + np.repeat(offset, 2)
    return [(line - offset) / unit for line in linear_boundary(W[:, None] - W[None], extent)]


PLACES = pytest.mark.parametrize(
    ("offset", "unit"), [((0, 0), (1, 1)), ((1.7e12, 0), (30, 1)), ((0, 0), (1e-15, 1e15))]
)


def test_half_planes_meet_in_a_polygon():
    triangle = polygon_where(np.array([[1.0, 0, 0], [0, 1, 0], [-1, -1, 1]]), (-4, 4, -4, 4))
    assert sorted(triangle.round(12).tolist()) == [[0, 0], [0, 1], [1, 0]]
    assert len(polygon_where(np.array([[1.0, 0, -1], [-1, 0, 0], [0, 1, 0]]), (-4, 4, -4, 4))) == 0


@PLACES
def test_a_class_that_only_ties_along_a_boundary_has_none_of_its_own(offset, unit):
    W = np.array([[-0.3, 0.7, -0.1], [0.3, -0.7, 0.1], [0, 0, 0]])
    (line,) = moved_boundary(W, offset, unit)
    assert sorted(line[:, 0]) == pytest.approx([-2, 3], abs=1e-3)


@PLACES
def test_three_boundaries_meet_in_a_point_wherever_the_data_lies(offset, unit):
    lines = moved_boundary(np.array([[1.0, 0, 0], [0, 1, 0], [0, -1, 0]]), offset, unit)
    ends = [sorted(line.round(3).tolist()) for line in lines]
    assert ends == [[[0, 0], [2, 2]], [[0, 0], [2, -2]], [[-2, 0], [0, 0]]]
