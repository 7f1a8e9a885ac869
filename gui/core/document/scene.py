"""One state of the window, in parts that each have their own lifetime."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeVar

import numpy as np
from msgspec import Meta

from algorithms.arrays import Floats
from algorithms.errors import Refusal
from algorithms.generators import GENERATORS, NoisyCurve

from .annotation import Annotation
from .card_state import CardState, Coordinate, Count, Place, Positive
from .class_style import ClassStyles
from .dataset import MAX_CLASSES, Dataset, Recipe
from .figure_style import FigureStyle
from .pane import ModelSpec, Pane
from .slide_image import SlideImage
from .view import View

MAX_PANES = 4

State = TypeVar("State", bound=CardState)
ClassNumber = Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]
Direction = Coordinate | Literal["means", "pca", "fisher"]  # degrees, or a rule that gives them
Reveal = Literal["nothing", "boundary", "run"]
Layout = Literal["canvas", "title", "text", "picture"]


@dataclass(frozen=True)
class Overlays:
    """What is laid over one view for the moment. Esc clears it, and so do other axes."""

    probe: Place | None = None  # where it is pinned
    direction: Direction | None = None  # of the axis that the points are dropped onto
    highlight: tuple[ClassNumber, ClassNumber] | None = None  # a cell of the confusion matrix
    resample: Count | None = None  # the seed of the resamples on show
    unit: tuple[Count, Count] | None = None  # a network's pinned unit: its layer, and its place
    pointed_unit: tuple[Count, Count] | None = None  # the one under the pointer


@dataclass(frozen=True)
class SidePanel:
    name: str = "explain"
    toggled: frozenset[str] = frozenset()  # the cards that are not folded as they are by default


@dataclass(frozen=True)
class Slide:
    title: str = ""
    caption: str = ""
    reveal: Reveal = "nothing"  # what waits for the first click, when the scene is presented
    has_plot: bool = True  # whether a card stands beside the canvas then
    card: str = ""  # which; while it has nothing to show, the first unfolded card stands in
    is_reveal: bool = False  # whether this is the scene before it, one click on
    is_answer: bool = False  # a handout can stop before such a reveal
    layout: Layout = "canvas"  # any other shows only the words and the image
    image: SlideImage | None = None
    notes: str = ""  # for the speaker
    hides_ending: bool = False  # of a run that stands at a step, as a later scene asks about it


@dataclass(frozen=True)
class Scene:
    """One state of the window. Files hold every field, so a new one needs only a default."""

    # The content, which Undo puts back.
    dataset: Dataset = field(default_factory=Dataset)
    panes: tuple[Pane, ...] = (Pane(),)
    active: int = 0  # the pane that the controls and the panels are about
    step: Count | None = None  # the playback position; None shows the result
    fit_on: Literal["axes", "all", "components"] = "axes"
    components: Positive = 10  # how many, for a fit on components
    slide: Slide = field(default_factory=Slide)
    annotations: tuple[Annotation, ...] = ()
    figure: FigureStyle = field(default_factory=FigureStyle)
    class_styles: ClassStyles = ()
    # Where the user is looking, which only the undoing of a change of view puts back.
    view: View = field(default_factory=View)
    overlays: Overlays = field(default_factory=Overlays)
    # What Undo leaves alone, unless a card's state asks otherwise.
    panel: SidePanel = field(default_factory=SidePanel)
    cards: frozenset[CardState] = frozenset()  # those that differ from their defaults

    def state(self, kind: type[State]) -> State:
        return next((state for state in self.cards if isinstance(state, kind)), kind())

    def require_canvas(self) -> None:
        if self.slide.layout != "canvas":
            raise Refusal("This scene has no canvas. Scenes → Add scene puts one after it.")

    def restoring(self, earlier: "Scene", with_view: bool) -> "Scene":
        """Return the scene that Undo leads to, from this one."""
        cards = [state for state in earlier.cards if state.is_undone]
        cards += [state for state in self.cards if not state.is_undone]
        earlier = replace(earlier, panel=self.panel, cards=frozenset(cards))
        return earlier if with_view else replace(earlier, view=self.view, overlays=self.overlays)

    @property
    def result_key(self) -> object:
        """The key of what a result is about. A result with any other key is wrong, not late."""
        data, reduction = self.dataset, self.view.reduction
        projection = reduction and (reduction.method, reduction.standardise)
        inputs = data.source, data.features, len(data.classes), self.view.axes, self.fit_on
        return self.pane.model_type, projection, inputs

    @property
    def pane(self) -> Pane:
        return self.panes[self.active]

    @property
    def other_pane(self) -> int:
        """The pane that the active one is compared with: the chosen one, or the first other."""
        others = [index for index in range(len(self.panes)) if index != self.active]
        return next((it for it in others if it == self.pane.against), min(others, default=0))

    @property
    def spec(self) -> ModelSpec:
        return self.pane.spec(self.dataset)

    @property
    def known_recipe(self) -> Recipe | None:
        """The generator's recipe, if its truth is about what the canvas shows."""
        recipe = self.dataset.recipe
        if recipe is None or self.view.axes != (0, 1) or self.view.reduction:
            return None
        has_classes = not issubclass(GENERATORS[recipe.generator], NoisyCurve)
        return recipe if has_classes == self.pane.has_classes else None

    @property
    def hides_ending(self) -> bool:
        """Whether a run's end is still to be revealed, so that nothing may tell how it goes on."""
        return self.step is not None and (self.slide.reveal == "run" or self.slide.hides_ending)

    @property
    def pinned(self) -> Floats | None:
        return None if self.overlays.probe is None else np.array(self.overlays.probe)

    @property
    def points(self) -> Floats:
        """Every row's place on the canvas. Under a projection, ask the scene from `on_canvas`."""
        if self.view.axes == (0, 1) and len(self.dataset.features) == 2:
            return self.dataset.X
        return self.dataset.X.take(self.view.axes, axis=1)

    @property
    def axis_names(self) -> tuple[str, str]:
        across, up = self.view.axes
        return self.dataset.features[across], self.dataset.features[up]
