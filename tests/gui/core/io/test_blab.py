import json
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gui.core.analysis.analyser import Analyser
from gui.core.analysis.sweeps import ErrorAxis
from gui.core.document import edits
from gui.core.document.annotation import Annotation, Axes
from gui.core.document.card_state import CardState
from gui.core.document.class_edits import set_class_style
from gui.core.document.dataset import Recipe
from gui.core.document.document import Document
from gui.core.document.figure_style import FigureStyle
from gui.core.document.gaps import filled
from gui.core.document.matrix import MatrixStudy
from gui.core.document.pane import Pane
from gui.core.document.scene import Overlays, Scene, SidePanel, Slide
from gui.core.document.slice_position import SlicePosition
from gui.core.document.view import Reduction, View
from gui.core.io.blab import load_document, save_document
from gui.core.io.disk import FileError
from gui.core.io.slide_images import read_picture
from gui.core.pictures.cards.cover import Cover
from gui.core.pictures.cards.descent import DescentView
from gui.core.pictures.cards.disagreement import DisagreementList
from gui.core.pictures.cards.features import ThreeFeatures
from gui.core.pictures.cards.lifted import LiftedView
from gui.core.pictures.cards.thresholds import Costs
from gui.core.pictures.layers import LAYERS, SWITCHES
from gui.core.pictures.layers.line import LinePivot
from gui.core.pictures.layers.principal import PrincipalSteps
from gui.core.pictures.layers.splits import ChosenNode
from tests.driver import dataset, scene_of

SAVED = Path(__file__).parent / "format-1.blab"


def rich_document():
    X = [[0.1, -2e-30, 5], [1 / 3, np.nan, 6], [2, 2, 7], [3, 1, 1e99]]
    test = np.array([False, False, True, False])
    names = {
        "features": ("größe", "<b>", "$a$"),
        "classes": ("=1+1", "NA", "猫"),
        "source": "a.csv",
    }
    scene = scene_of(dataset(X, [0, 1, 1, 2], test=test, **names), k=3, feature_weights=(1, 4))
    scene = edits.set_parameter(edits.choose_classifier(scene, "perceptron"), "rate", 0.5)
    scene = SWITCHES["hulls"].switched(edits.set_standardise(scene, False), False)
    scene = replace(
        edits.show_features(scene, 1, 0), step=2, slide=Slide("One"), panel=SidePanel("points")
    )
    return Document.lesson([scene, edits.set_slide(scene, caption="Two")])


def recovered_lesson():
    first, second = rich_document().prepared
    lesson = Document.lesson(
        [edits.set_slide(first, reveal="run"), edits.set_slide(second, has_plot=False)]
    )
    return replace(lesson, at=1).showing(edits.clear(lesson.scenes[1]))


def scene_with_every_field():
    X = [[0, 0, 1], [0, 1, 3], [1, 0, 2], [2, 2, 0.5]]
    layers = {"hulls": False, "ellipses": True}
    pane = Pane("fisher", {"knn": {"k": 3}}, {"fisher": True}, {"perceptron": "2"}, layers)
    matrix = MatrixStudy("picture", "1 2", b"\x00\xff", 2, 3, 0.25, "4 5")
    cards = Cover(5), PrincipalSteps(3, 0.5), ThreeFeatures((10, 15), 4), LinePivot((3, 4)), matrix
    return Scene(
        dataset(X, [0, 0, 1, 1], features=("a", "b", "c")),
        (Pane(), pane),
        active=1,
        step=2,
        fit_on="components",
        components=2,
        slide=Slide("T", "C", "boundary", has_plot=False),
        view=View((1, 0), (-1, 2, -3, 4), False, Reduction("pca", 3, True, (0, 1, 2))),
        overlays=Overlays((1, 2), 30.0, (0, 1), 7),
        panel=SidePanel("cover", frozenset({"proof"})),
        cards=frozenset(cards),
    )


def changed_fields(value):
    """Each dataclass field in the value, and whether it differs from its default there."""
    if isinstance(value, tuple | frozenset):
        for item in value:
            yield from changed_fields(item)
    elif is_dataclass(value):
        for field in fields(value):
            own = getattr(value, field.name)
            default = field.default_factory() if callable(field.default_factory) else field.default
            yield (type(value), field.name), repr(own) != repr(default)
            yield from changed_fields(own)


def test_every_field_of_a_document_is_saved(tmp_path):
    first, second = scene_with_every_field(), rich_document().scene
    first = edits.set_state(edits.with_pane(first, against=0), DisagreementList, page=1)
    first = edits.set_state(first, LiftedView, angles=(10, 5), pair=1)
    first = edits.set_overlays(first, unit=(1, 2), pointed_unit=(2, 0))
    first = edits.set_state(first, DescentView, row=1, plane=2)
    first = edits.set_state(first, Costs, false_positive=2, false_negative=3)
    first = replace(first, cards=first.cards | {ErrorAxis("trees")})
    first = edits.with_pane(first, positive=1, threshold=0.25)
    first = edits.set_state(first, ChosenNode, path=(True, False), step=2, pointed=(False,))
    first = edits.set_state(first, SlicePosition, row=1, values=(("c", 2.0),), page=1)
    label = Annotation("label", text="A", row=0, offset=(3, 4))
    query = Annotation("query", ((1, 2),), Axes((1, 0), ("pca", True)))
    first = replace(first, annotations=(label, query))
    first = set_class_style(first, 1, colour="#102030", marker="Q")
    second = edits.set_slide(second, is_reveal=True, is_answer=True, layout="text", notes="N")
    first = edits.set_slide(first, card="vote", hides_ending=True)
    words, pairs = ("T", "x", "y"), ((0, 1), (0, 2))
    look = "page", (8, 6, "cm"), 9, True, True, False, *words, *pairs
    rest = "box", (1, 1), True, True, "none", ("vote",)
    first = replace(first, figure=FigureStyle(*look, *rest))
    Image.new("RGB", (3, 2)).save(tmp_path / "a.png")
    second = edits.set_slide(second, image=read_picture(tmp_path / "a.png")[0])
    recipe = Recipe("moons", (("irrelevant", 1),))
    data = replace(filled(second.dataset), label="kind", recipe=recipe, image=(1, 3))
    second = replace(second, dataset=data, view=replace(second.view, is_best_pair=True))
    document = replace(Document.lesson([first, second]), at=1)
    found = list(changed_fields(document))
    assert {name for name, is_changed in found if is_changed} == {name for name, _ in found}
    assert {type(state) for state in first.cards} == set(CardState.types.values())
    save_document(document, tmp_path / "a.blab")
    assert (loaded := load_document(tmp_path / "a.blab")) == document
    assert len(loaded.scene.dataset.filled)


def test_the_step_of_a_run_that_is_being_revealed_is_saved(tmp_path):
    scene = edits.set_slide(Scene(), reveal="run")
    document = Document.lesson([scene]).showing(edits.go_to_step(scene, 3))
    save_document(document, tmp_path / "a.blab")
    loaded = load_document(tmp_path / "a.blab")
    assert loaded.scene.step == 3 and loaded.changed_scenes == []


def test_every_field_of_format_2_finds_its_place():
    assert load_document(SAVED.with_stem("format-2-every-field")).scene == scene_with_every_field()


def test_round_trip_stores_a_shared_dataset_once(tmp_path):
    for document in (Document(), rich_document()):
        save_document(document, tmp_path / "a.blab")
        assert load_document(tmp_path / "a.blab") == document
        assert len(json.loads((tmp_path / "a.blab").read_text("utf-8"))["datasets"]) == 1


def test_a_file_of_format_1_opens_whole():
    assert load_document(SAVED) == rich_document()


def test_a_file_of_format_2_opens_whole():
    assert load_document(SAVED.with_stem("format-2")) == recovered_lesson()


def test_a_newer_format_is_refused_by_name(tmp_path):
    (tmp_path / "new.blab").write_text('{"format": 7, "scenes": "of another shape"}')
    with pytest.raises(FileError, match=r"new.blab was saved by a newer .*format 7"):
        load_document(tmp_path / "new.blab")


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("junk", [None, -1, 99, 1e308, 10**30, "x", [], {}, [[]]])
@pytest.mark.parametrize("name", ["format-1", "format-2", "format-2-every-field", "today"])
def test_any_damage_gives_a_message_or_a_document_that_works(tmp_path, name, junk):
    path, refused = tmp_path / "damaged.blab", 0
    save_document(Document((scene_with_every_field(),)), path)
    content = json.loads((path if name == "today" else SAVED.with_stem(name)).read_text("utf-8"))
    for node, key in list(places(content)):
        original, node[key] = node[key], junk
        path.write_text(json.dumps(content))
        node[key] = original
        try:
            scene = load_document(path).scenes[0]
        except FileError as error:
            refused += "damaged.blab" in str(error)
        else:
            *_, analysis = Analyser(LAYERS).analyse(scene, scene.view.frame(20, 20))
            assert analysis.complete
    assert refused > 30
