"""Code that runs a user's classifier in a script, as the window runs it."""

from collections.abc import Mapping
from pathlib import Path

from ..models.parameters import Value
from ..models.source import Source
from .definitions import Definition

_ESTIMATOR = """\
sys.path.insert(0, {folder!r})
{name} = runpy.run_path({path!r})[{name!r}]


class AsEstimator(BaseEstimator):
    def fit(self, X, y):
        np.random.seed(0)
        self.classes_, y = np.unique(y, return_inverse=True)
{fit}
        return self

    def predict(self, X):
        return self.classes_[np.asarray({predict}, int)]

"""


def as_source(path: Path, definition: Definition, settings: Mapping[str, Value]) -> Source:
    name, arguments = definition.name, [f"{key}={value!r}" for key, value in settings.items()]
    if definition.is_class:
        fitting = "list(self.model_.fit(X, y))" if definition.has_steps else "self.model_.fit(X, y)"
        fit = [f"self.model_ = {name}({', '.join(arguments)})", fitting]
        predict = "self.model_.predict(X)"
    else:
        fit = ["self.X_, self.y_ = X, y"]
        predict = f"{name}({', '.join(['self.X_', 'self.y_', 'X', *arguments])})"
    body = "\n".join(" " * 8 + line for line in fit)
    code = _ESTIMATOR.format(
        folder=str(path.parent), path=str(path), name=name, fit=body, predict=predict
    )
    imports = "import runpy", "import sys", "from sklearn.base import BaseEstimator"
    return Source(("AsEstimator()",), imports, (code,))
