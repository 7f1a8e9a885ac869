from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest

from algorithms import cover_fraction, separability
from algorithms.geometry.cover import separable_labellings, simulated_fraction


def test_covers_worked_values():
    cases = {(3, 2): 1, (4, 2): 14 / 16, (5, 2): 22 / 32, (6, 2): 1 / 2, (22, 10): 1 / 2}
    assert {case: cover_fraction(*case) for case in cases} == cases
    assert cover_fraction(2002, 1000) == 0.5
    assert cover_fraction(2100, 1000) == float(
        Fraction(sum(comb(2099, i) for i in range(1001)), 2**2099)
    )
    assert cover_fraction(2_000_002, 1_000_000) == pytest.approx(0.5, abs=1e-3)
    for n, d in ((0, 2), (3, -1), (2.5, 2)):
        with pytest.raises(ValueError, match="must be a whole number"):
            cover_fraction(n, d)


@pytest.mark.parametrize(("n", "d"), [(5, 2), (12, 5), (16, 5)])
def test_simulation_agrees_with_the_formula(n, d):
    assert simulated_fraction(n, d, 600) == pytest.approx(cover_fraction(n, d), abs=0.06)


def test_four_points_on_a_line():
    assert separable_labellings(np.outer([0.1, 0.2, 0.3, 0.7], [1, 3])) == 8


@pytest.mark.parametrize("seed", range(20))
def test_counted_labellings_agree_with_trying_them_all(seed):
    X = np.random.default_rng(seed).integers(0, 3 + seed % 3, (1 + seed % 7, 2)) * 0.1 - 0.2
    tried = sum(
        len(set(y)) == 1 or separability(X, y).separable for y in product((0, 1), repeat=len(X))
    )
    assert separable_labellings(X) == tried
