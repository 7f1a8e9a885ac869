import numpy as np
import pytest

from algorithms.rows import unchanged_rows


@pytest.mark.parametrize("seed", range(20))
def test_unchanged_rows_really_match(seed):
    random = np.random.default_rng(seed)
    old = random.integers(0, 3 if seed % 2 else 10**6, (50, 2)).astype(float)
    old[7, 1] = np.nan
    new = np.delete(old, random.choice(50, 5, replace=False), axis=0)
    in_old, in_new = unchanged_rows([old], [new])
    assert np.array_equal(old[in_old], new[in_new], equal_nan=True)
    assert seed % 2 or in_new.all()
