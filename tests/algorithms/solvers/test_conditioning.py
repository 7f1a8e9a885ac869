import numpy as np
import pytest

from algorithms.basis import lift, terms_of
from algorithms.classifiers.logistic import Logistic
from algorithms.classifiers.svm import SVM
from tests.samples import marks, overlapping


@pytest.mark.parametrize("model", [Logistic(), SVM(kernel="linear")], ids=["logistic", "svm"])
@pytest.mark.parametrize("data", [overlapping(100), marks(100), marks(90, 3)])
def test_more_terms_never_fit_markedly_worse(model, data):
    (X, y), errors = data, []
    for degree in "2468":
        terms = lift(X, terms_of(degree, 2, len(X)))
        errors.append(np.mean(model.fit(terms, y).predict(terms) != y))
    assert np.all(np.diff(errors) <= 0.03) and errors[-1] < errors[0] - 0.05
