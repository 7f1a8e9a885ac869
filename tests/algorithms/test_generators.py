import numpy as np
import pytest

from algorithms.generators import GENERATORS, TwoClasses

CLASSES = {name: kind for name, kind in GENERATORS.items() if issubclass(kind, TwoClasses)}


@pytest.mark.parametrize("name", CLASSES)
def test_the_bayes_error_is_what_the_bayes_rule_scores_on_samples(name):
    generator = CLASSES[name](noise=2.0, label_noise=0.1, irrelevant=3)
    X, y = generator.sample(20_000, 0)
    error = np.mean(generator.log_densities(X[:, :2]).argmax(axis=0) != y)
    assert X.shape == (20_000, 5) and generator.bayes_error() == pytest.approx(error, abs=0.012)
    assert np.array_equal(generator.sample(50, 0)[0], X[:50])
    assert not np.isin(generator.sample(50, 1)[0], X).any()


@pytest.mark.parametrize("name", ["overlapping", "moons", "checkerboard"])
def test_imbalance_sets_the_class_sizes_and_the_bayes_error(name):
    generator = CLASSES[name](noise=2.0, imbalance=9)
    X, y = generator.sample(20_000, 0)
    assert np.bincount(y).tolist() == [18_000, 2000] and set(generator.sample(2, 0)[1]) == {0, 1}
    error = np.mean((generator.log_densities(X) + np.log([[0.9], [0.1]])).argmax(axis=0) != y)
    assert generator.bayes_error() == pytest.approx(error, abs=0.006)


def test_two_round_gaussians_have_the_textbook_bayes_error():
    from scipy.stats import norm

    assert CLASSES["overlapping"]().bayes_error() == pytest.approx(
        norm.cdf(-np.hypot(1, 0.6) / 1.2), abs=1e-4
    )
