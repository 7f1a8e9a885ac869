"""One canvas's model and layers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from algorithms.catalogue import MODELS
from algorithms.models.base import Classifier, Model
from algorithms.models.parameters import Value
from algorithms.models.registry import ModelType

from .card_state import Coordinate, Count
from .dataset import Dataset


@dataclass(frozen=True)
class Threshold:
    """The least score at which the positive class is predicted."""

    positive: int
    value: float


@dataclass(frozen=True)
class ModelSpec:
    """Everything but the data that a fit depends on, the model's code included. It is a key."""

    model_type: ModelType
    settings: tuple[tuple[str, Value], ...]
    standardised: bool
    terms: str
    threshold: Threshold | None = None  # it changes the predictions, and not the fit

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
    positive: Count | None = None  # the class that precision, recall and the threshold are about
    threshold: Coordinate | None = None  # None leaves the choice of class to the model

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
        spec = ModelSpec(self.model_type, settings, self.standardises(dataset), self.terms)
        if self.positive is None or self.threshold is None:
            return spec
        return replace(spec, threshold=Threshold(self.positive, self.threshold))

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
        by_default = wanted and dataset.is_table
        return self.standardise.get(self.classifier, by_default)
