import numpy as np
import pytest

from algorithms.classifiers.line_by_hand import LineByHand
from algorithms.geometry.lines import foot, signed_distance


def test_the_line_of_the_reference():
    model = LineByHand().fit([[0, 0], [1, 1]], [-1, 1])
    assert model.predict([[2, 1], [1, 2], [1, 1]]).tolist() == [1, -1, -1]
    f, point = np.array([3.0, 4, -10]), np.array([5.0, 5])
    assert (signed_distance(f, point), foot(f, point)) == (5, pytest.approx([2, 1]))
