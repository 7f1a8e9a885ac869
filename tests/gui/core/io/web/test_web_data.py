import json
import re

from gui.core.analysis.examples import EXAMPLES
from gui.core.io import blab, course
from gui.core.io.figures.styles import STYLES
from gui.core.io.web.page import write_web_page
from tests.driver import scene_of


def pages_of(lesson, title, path):
    scenes = blab.load_document(course.lessons()[lesson]).revealed()
    return pages_for([it for it in scenes if it.slide.title == title], path)


def pages_for(scenes, path):
    write_web_page(scenes, STYLES["slide"], path)
    data = re.search(r'application/json">(.*?)</script>', path.read_text("utf-8"))[1]
    return json.loads(data)["pages"]


def test_a_slider_is_left_out_where_it_would_change_nothing(tmp_path):
    lesson, path = "SVD, low rank and latent semantics", tmp_path / "a.html"
    assert "labels" not in pages_of(lesson, "Documents as a matrix", path)[-1]
    assert pages_of(lesson, "Keep the strongest topic", path)[-1]["labels"] == [
        "rank = 1",
        "rank = 2",
    ]


def test_logistic_regression_gets_a_slider_for_c(tmp_path):
    (page,) = pages_for([scene_of(EXAMPLES["Separable"](), "logistic")], tmp_path / "a.html")
    assert (page["labels"][0], page["labels"][page["home"]]) == ("C = 0.001", "C = 10")
    assert page["frames"][0] != page["frames"][-1]


def test_hidden_regions_give_no_prediction(tmp_path):
    *_, page = pages_of("How many labellings are separable", "Three points", tmp_path / "a.html")
    pictures = [part for part in page["frames"][0] if "image" in part]
    assert pictures and not any("regions" in part for part in pictures)
