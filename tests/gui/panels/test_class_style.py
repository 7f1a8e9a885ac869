from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageCms
from PySide6.QtCore import Qt

from algorithms.errors import Refusal
from gui.core.analysis.examples import EXAMPLES
from gui.core.document import class_edits, edits
from gui.core.document.class_edits import set_class_style
from gui.core.document.class_style import ClassStyle
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.io.blab import load_document, save_document
from gui.core.io.figures.export import raster
from gui.core.io.figures.slides import lay_out_slide
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.page import PageBuilder
from gui.core.pictures.palette import DARK, LIGHT
from gui.core.pictures.picture import Symbol
from gui.panels.class_style import ClassStylePicker
from gui.panels.classes import ClassBar


def iris():
    return edits.use_dataset(Scene(), EXAMPLES["Iris"]())


def has_colour(image, rgb):
    return (np.asarray(image)[..., :3] == rgb).all(axis=-1).any()


def test_a_style_is_chosen_from_the_chip_and_undone(user, qtbot):
    session = user.session
    session.edit("load", edits.use_dataset, iris().dataset)
    bar = user.window.findChild(ClassBar)
    bar.buttons[1].customContextMenuRequested.emit(bar.rect().center())
    picker = bar.findChild(ClassStylePicker)
    qtbot.mouseClick(picker.choices["colour", "#8e1b8e"], Qt.MouseButton.LeftButton)
    qtbot.keyClicks(picker.letter, "ab")
    picker.window().close()
    assert session.scene.class_styles == (ClassStyle(), ClassStyle("#8e1b8e", "b"))
    qtbot.waitUntil(lambda: has_colour(Image.fromqpixmap(user.canvas.grab()), (142, 27, 142)))
    for _ in range(3):
        session.undo()
    assert session.scene.class_styles == ()


def test_a_style_follows_its_class_and_is_saved(tmp_path):
    scene = set_class_style(iris(), 2, colour="#000000", marker="hollow-star")
    scene = class_edits.remove_class(class_edits.rename_class(scene, 2, "last"), 0)
    assert scene.class_styles == (ClassStyle(), ClassStyle("#000000", "hollow-star"))
    save_document(Document((scene,)), tmp_path / "a.blab")
    assert load_document(tmp_path / "a.blab").scene.class_styles == scene.class_styles
    assert edits.use_dataset(scene, iris().dataset).class_styles == ()


@pytest.mark.parametrize("change", [{"colour": "#12"}, {"marker": "ab"}, {"marker": "hollow-a"}])
def test_a_bad_style_is_refused(change):
    with pytest.raises(Refusal, match="is no"):
        set_class_style(Scene(), 0, **change)


def test_figures_and_slides_have_the_chosen_colour():
    scene, style = set_class_style(iris(), 0, colour="#ff00aa", marker="7"), STYLES["slide"]
    for page in (PageBuilder(960, 540).page(scene), lay_out_slide(scene, "1", style)):
        assert has_colour(raster(page, style, 1600), (255, 0, 170))


def test_test_points_differ_from_a_hollow_class():
    colours = LIGHT.with_styles((ClassStyle(marker="circle"), ClassStyle(marker="hollow-circle")))
    drawn = {Symbol("ink", 5, c, test).resolved(colours) for c in (0, 1) for test in (False, True)}
    assert len(drawn) == 4


def test_black_can_be_seen_in_the_dark_theme():
    assert min(DARK.with_styles((ClassStyle("#000000"),)).rgb(0)) > 200


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_ten_classes_have_colours_far_apart(colours):
    rgb = Image.fromarray(np.array([[colours.rgb(c) for c in range(10)]], np.uint8))
    lab = ImageCms.profileToProfile(
        rgb, *map(ImageCms.createProfile, ("sRGB", "LAB")), outputMode="LAB"
    )
    places = np.array([lab.getpixel((c, 0)) for c in range(10)]) * [100 / 255, 1, 1]
    assert min(np.linalg.norm(a - b) for a, b in combinations(places, 2)) > 24  # CIE76
