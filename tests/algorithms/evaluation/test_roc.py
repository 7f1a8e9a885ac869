import numpy as np
import pytest
from sklearn import metrics

from algorithms.evaluation.roc import Outcomes, Roc


@pytest.mark.parametrize("levels", [1, 2, 5, 10**9])
@pytest.mark.parametrize("seed", range(5))
def test_curves_and_measures_are_scikit_learns_with_ties_too(seed, levels):
    random = np.random.default_rng(seed)
    y = np.append([True, False], random.random(40) < 0.3)
    scores = np.floor((random.random(42) + 0.3 * y) / 1.3 * levels) / max(levels - 1, 1)
    roc = Roc.of(scores, y)
    false, true, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    assert np.allclose([roc.false_positive_rate, roc.recall], [false, true])
    assert np.allclose([roc.precision, roc.recall], [precision[::-1], recall[::-1]])
    assert roc.auc == pytest.approx(metrics.roc_auc_score(y, scores))
    assert roc.average_precision == pytest.approx(metrics.average_precision_score(y, scores))
    for at in range(len(true)):
        called = scores >= roc.threshold(at, is_probability=seed % 2 == 0)
        found = Outcomes.of(y, called)
        assert (found.false_positive_rate, found.recall) == pytest.approx((false[at], true[at]))
        assert found.f1 == pytest.approx(metrics.f1_score(y, called))
        assert found.precision == (pytest.approx(precision[::-1][at]) if at else None)
        assert roc.costs(2, 5)[at] == 2 * np.sum(called & ~y) + 5 * np.sum(y & ~called)


@pytest.mark.parametrize(
    ("scores", "threshold"),
    [((0.2, 0.4), 0.3), ((-3, 2.5), -0.2), ((1, np.nextafter(1, 2)), np.nextafter(1, 2))],
)
def test_a_threshold_is_a_short_number_between_two_scores(scores, threshold):
    assert Roc.of(np.array(scores, float), np.array([False, True])).threshold(1, False) == threshold
