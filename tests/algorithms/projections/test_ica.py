import numpy as np

from algorithms.projections import ICA


def test_ica_unmixes():
    sources = np.random.default_rng(0).uniform(-1, 1, (2000, 2))
    X = sources @ [[1, 0.6, 0.2], [0.4, 1, 0.9]]
    found = ICA(2).fit(X).transform(X)
    assert np.abs(np.corrcoef(found.T, sources.T)[:2, 2:]).max(axis=1).min() > 0.99
