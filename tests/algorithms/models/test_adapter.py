import warnings

import numpy as np
import pytest

from algorithms.classifiers import CLASSIFIERS
from algorithms.errors import NoModel
from algorithms.projections import ICA
from tests.samples import overlapping


def test_a_stopped_fit_is_marked_and_no_warning_filter_is_left(monkeypatch):
    X, y = overlapping(200)
    assert not any(kind().fit(X, y).stopped for kind in CLASSIFIERS.values())
    filters = list(warnings.filters)
    monkeypatch.setattr("algorithms.classifiers.svm.QUICK", 0)
    monkeypatch.setattr("algorithms.solvers.newton._MOST_STEPS", 1)
    monkeypatch.setattr("algorithms.classifiers.svm._MOST_SOLVER_WORK", 2000)
    assert all(CLASSIFIERS[name]().fit(X, y).stopped for name in ("logistic", "svm"))
    assert not ICA().fit(np.random.default_rng(0).random((200, 2))).stopped
    assert warnings.filters == filters


@pytest.mark.parametrize(
    ("name", "settings", "shape", "cause"),
    [
        ("forest", {"depth": 100, "trees": 300}, (20_000, 2), "the limit is 500 MB"),
        ("svm", {}, (10_000, 1001), "points² × features"),
        ("mlp", {"units": 200}, (20_000, 500), "for 20,000 points the limit is 100,000"),
    ],
)
def test_limits_count_the_real_cost(name, settings, shape, cause):
    with pytest.raises(NoModel, match=cause):
        CLASSIFIERS[name](**settings).fit(np.eye(*shape), np.arange(shape[0]) % 64)
