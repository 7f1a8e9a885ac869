"""The models that come with Boundary Lab."""

from collections.abc import Mapping

from .classifiers import CLASSIFIERS
from .models.base import Model
from .models.parameters import Value
from .models.registry import Registry
from .polynomial import Polynomial

MODELS = Registry()
for _id, _factory in CLASSIFIERS.items():
    MODELS.register(_id, _factory)
MODELS.register("polynomial", Polynomial)

Contrast = tuple[str, Mapping[str, Value]]  # a model's id, and settings for it

# What a further canvas starts with: the first of its kind that is not on show yet.
_CONTRASTS: tuple[Contrast, ...] = (
    ("knn", {"k": 1}),
    ("knn", {"k": 15}),
    ("fisher", {}),
    ("perceptron", {}),
    *(("polynomial", {"degree": degree}) for degree in (3, 9, 15, 1)),
)


def contrasts_to(model: Model) -> tuple[Contrast, ...]:
    """Return what to compare a model with. A user's kNN is held against ours, at the same k."""
    k = model.settings().get("k")
    if model.is_external and type(k) is int and k >= 1:
        return ("knn", {"k": k}), *_CONTRASTS
    return _CONTRASTS
