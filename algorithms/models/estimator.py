"""scikit-learn's conventions, which classifiers and projections follow without importing it."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np

from ..arrays import Labels
from .parameters import Value, require_known
from .source import Source, call


class Estimator(ABC):
    """The parameters and the columns of a model, under the names that scikit-learn asks for."""

    feature_count: int
    feature_names: tuple[str, ...] | None = None  # after a fit on a DataFrame

    @abstractmethod
    def settings(self) -> dict[str, Value]: ...

    def get_params(self, deep: bool = True) -> dict[str, Value]:
        return self.settings()

    def set_params(self, **settings: Any) -> Self:
        """Change parameters, with the checks that a new model's get."""
        require_known(settings, self.settings())
        vars(self).update(vars(type(self)(**self.settings() | settings)))
        return self

    def source_for_script(self) -> Source:
        """Return code for an unfitted equal of this fitted model; scikit-learn's, if it has one."""
        usual = type(self)().settings()
        changed = {name: value for name, value in self.settings().items() if value != usual[name]}
        return call(f"boundarylab.algorithms.{type(self).__name__}", **changed)

    @property
    def n_features_in_(self) -> int:
        return self.feature_count

    @property
    def feature_names_in_(self) -> Labels:
        if self.feature_names is None:
            raise AttributeError("The model was not fitted on named columns.")
        return np.array(self.feature_names, object)

    def __sklearn_clone__(self) -> Self:
        return type(self)(**self.settings())

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "feature_count")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags  # loaded already: only scikit-learn calls this

        return Tags(estimator_type=None, target_tags=TargetTags(required=False))
