"""One canvas's model and layers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from algorithms.catalogue import MODELS
from algorithms.models.base import Classifier, Model
from algorithms.models.parameters import Value
from algorithms.models.registry import ModelType

from .card_state import Count
from .dataset import Dataset


@dataclass(frozen=True)
class ModelSpec:
    """Everything but the data that a fit depends on, the model's code included. It is a key."""

    model_type: ModelType
    settings: tuple[tuple[str, Value], ...]
    standardised: bool
    terms: str

    def create(self) -> Model:
        return self.model_type.create(dict(self.settings))


@dataclass(frozen=True)
class Pane:
    """A model and how it is shown. Each model's choices are kept while another is on."""

    classifier: str = MODELS.first_that_can(Classifier)
    settings: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    standardise: Mapping[str, bool] = field(default_factory=dict)
    basis: Mapping[str, str] = field(default_factory=dict)
    layers: Mapping[str, bool] = field(default_factory=dict)  # those that differ from their default
    against: Count | None = None  # the pane chosen for its disagreement

    def __hash__(self) -> int:
        return hash(self.classifier)

    @property
    def model_type(self) -> ModelType:
        return MODELS.find(self.classifier)

    @property
    def kind(self) -> type[Model]:
        return self.model_type.factory

    def can(self, ability: type) -> bool:
        return self.model_type.can(ability)

    def new_model(self) -> Model:
        return self.model_type.create(self.settings.get(self.classifier, {}))

    def spec(self, dataset: Dataset) -> ModelSpec:
        settings = tuple(self.new_model().settings().items())
        return ModelSpec(self.model_type, settings, self.standardises(dataset), self.terms)

    @property
    def has_classes(self) -> bool:
        """Whether the points have classes here; for a fitted curve they are (x, y) pairs."""
        return self.can(Classifier)

    @property
    def takes_basis(self) -> bool:
        return self.kind.may_be_linear and self.kind.learns

    @property
    def terms(self) -> str:
        return self.basis.get(self.classifier, "linear") if self.takes_basis else "linear"

    def standardises(self, dataset: Dataset) -> bool:
        wanted = self.kind.wants_standardising or self.terms != "linear"
        by_default = wanted and bool(dataset.source)
        return self.standardise.get(self.classifier, by_default)
