"""The models that come with Boundary Lab."""

from collections.abc import Mapping

from .classifiers import CLASSIFIERS
from .models.parameters import Value
from .models.registry import Registry
from .polynomial import Polynomial

MODELS = Registry()
for _id, _factory in CLASSIFIERS.items():
    MODELS.register(_id, _factory)
MODELS.register("polynomial", Polynomial)

# What a further canvas starts with: the first of its kind that is not on show yet.
CONTRASTS: tuple[tuple[str, Mapping[str, Value]], ...] = (
    ("knn", {"k": 1}),
    ("knn", {"k": 15}),
    ("fisher", {}),
    ("perceptron", {}),
    *(("polynomial", {"degree": degree}) for degree in (3, 9, 15, 1)),
)
