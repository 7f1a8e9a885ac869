import numpy as np
import pytest

from algorithms import TruncatedSVD
from algorithms.low_rank import Decomposition

SEVEN = np.array(
    [[a] * 3 + [0] * 2 for a in (1, 2, 1, 5)] + [[0] * 3 + [b] * 2 for b in (2, 3, 1)], float
)


def test_the_worked_svd():
    svd = Decomposition.of(SEVEN)
    assert svd.sigma == pytest.approx([9.64, 5.29], abs=0.005)
    U = [[0.18, 0.36, 0.18, 0.90, 0, 0, 0], [0, 0, 0, 0, 0.53, 0.80, 0.27]]
    assert svd.U.T.round(2).tolist() == U
    assert svd.Vt.round(2).tolist() == [[0.58, 0.58, 0.58, 0, 0], [0, 0, 0, 0.71, 0.71]]
    assert svd.energy()[0] == pytest.approx(0.769, abs=5e-4)
    assert svd.terms(0, 1) == pytest.approx(SEVEN * (np.arange(7) < 4)[:, None])
    assert svd.measured_errors(1) == pytest.approx(svd.predicted_errors(1)) == (28**0.5, 28**0.5)
    assert svd.eigenvalues() == pytest.approx([93, 28])
    assert TruncatedSVD(2).fit(SEVEN).components == pytest.approx(svd.Vt)
