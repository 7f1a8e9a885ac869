import numpy as np
import pytest
from sklearn.svm import SVC

from algorithms.classifiers.svm import SVM
from tests.samples import marks


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings", [{}, {"gamma": 0.05, "c": 1.0}, {"kernel": "linear", "c": 0.01}], ids=str
)
def test_the_svm_is_scikit_learns(classes, settings):
    (X, y), Q = marks(150, classes), marks(1000, seed=1)[0]
    ours, same = SVM(**settings).fit(X, y), dict(settings)
    theirs = SVC(C=same.pop("c", 10), tol=1e-7, **same).fit(X, y)
    assert np.mean(ours.predict(Q) == theirs.predict(Q)) > 0.997
    assert len(set(ours.support_rows()) ^ set(theirs.support_)) <= 2
    assert ours.settings_in_use()["gamma"] == pytest.approx(settings.get("gamma", 0.5 / X.var()))
