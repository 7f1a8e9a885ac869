"""The base of classifiers whose code is someone else's."""

from typing import Any, ClassVar

from .base import Classifier
from .parameters import Parameter, Value


class ExternalClassifier(Classifier):
    """A subclass is made for each file or estimator. Its parameters may have any names at all."""

    is_external = True
    declared: ClassVar[dict[str, Parameter]]

    def __init__(self, **settings: Any) -> None:
        self._settings = {
            name: it.checked(name, settings.get(name, it.default))
            for name, it in self.declared.items()
        }

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        return cls.declared

    def settings(self) -> dict[str, Value]:
        return dict(self._settings)
