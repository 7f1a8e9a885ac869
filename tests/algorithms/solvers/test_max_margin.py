import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from algorithms.classifiers.svm import SVM
from tests.samples import marks


@pytest.mark.parametrize(
    ("data", "c"), [(marks(200), 1e4), (load_breast_cancer(return_X_y=True), 10.0)]
)
def test_the_linear_svm_meets_the_conditions_for_an_optimum(data, c):
    (X, y), model = data, SVM(kernel="linear", c=c).fit(*data)
    w, signed = (
        model.simplest().weights,
        np.column_stack([X, np.ones(len(X))]) * (2 * y - 1)[:, None],
    )
    margins = signed @ w
    inside, on = margins < 1 - 1e-5, np.abs(margins - 1) <= 1e-5
    # (w, 0) = Σ α·y·(x, 1), where α is C inside the margin, and from 0 to C on it.
    rest = np.append(w[:-1], 0) - c * signed[inside].sum(axis=0)
    alpha = np.linalg.lstsq(signed[on].T, rest)[0]
    assert not model.stopped and np.all((alpha > 0) & (alpha < c))
    assert alpha @ signed[on] == pytest.approx(rest, rel=1e-4, abs=1e-3)
    assert model.support_rows().tolist() == np.flatnonzero(inside | on).tolist()
