import numpy as np
import pytest
from sklearn.datasets import load_iris

from algorithms.projections import PROJECTIONS

IRIS, SPECIES = load_iris(return_X_y=True)


@pytest.mark.parametrize("kind", PROJECTIONS.values())
def test_what_every_projection_promises(kind):
    projection = kind(3).fit(IRIS, SPECIES)
    Z = projection.transform(IRIS)
    assert Z.var(axis=0, ddof=1) == pytest.approx(projection.variances)
    assert projection.transform(projection.inverse_transform(Z)) == pytest.approx(Z)
    for call, cause in [
        (lambda: kind(0), "n must be"),
        (lambda: kind(5).fit(IRIS, SPECIES), "as many points and features"),
        (lambda: kind(2).transform(IRIS), "not been fitted"),
        (lambda: projection.transform(IRIS[:, :2]), "2 features"),
        (lambda: kind(2).fit(IRIS * np.nan, SPECIES), "NaN"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
