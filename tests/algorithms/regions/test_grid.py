import numpy as np
import pytest

from algorithms import KNN, decision_regions


def test_row_zero_is_at_y0():
    model = KNN().fit([[0, -1], [0, 1]], ["low", "high"])
    assert model.classes[decision_regions(model, (-1, 1, -1, 1), (2, 1))].tolist() == [
        ["low"],
        ["high"],
    ]


@pytest.mark.parametrize(
    ("extent", "shape", "cause"),
    [
        ((1, 0, 0, 1), (2, 2), "x0 < x1"),
        ((0, np.nan, 0, 1), (2, 2), "finite"),
        ((0, 1, 0, 1), (0, 2), "positive"),
        ((0, 1, 0, 1), (2.5, 2), "whole"),
        ((0, 1, 0, 1), (10**6, 10**6), "more than"),
    ],
)
def test_bad_grids_are_named(extent, shape, cause):
    with pytest.raises(ValueError, match=cause):
        decision_regions(KNN().fit([[0, 0]], [0]), extent, shape)
