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


def contrasts_to(model: Model, rows: int) -> tuple[Contrast, ...]:
    """Return what to compare a model with, the best first, for so many training rows.

    A user's kNN is held against ours, at the same k.
    """
    contrasts: tuple[Contrast, ...] = (
        ("knn", {"k": 1}),
        ("knn", {"k": min(15, rows // 3 | 1)}),  # odd; if most rows voted, no boundary would show
        ("fisher", {}),
        ("perceptron", {}),
        *(("polynomial", {"degree": degree}) for degree in (3, 9, 15, 1)),
    )
    k = model.settings().get("k")
    if model.is_external and type(k) is int and k >= 1:
        return ("knn", {"k": k}), *contrasts
    return contrasts
