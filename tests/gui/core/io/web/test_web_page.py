"""The exported web page, in a real browser."""

import os
import shutil
from dataclasses import replace

import numpy as np
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from sklearn.neighbors import KNeighborsClassifier

from gui.core.analysis.examples import EXAMPLES
from gui.core.document import edits
from gui.core.io.figures.styles import STYLES
from gui.core.io.web.page import write_web_page
from tests.driver import dataset, scene_of

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver")

WORDS = "</script><b>x</b> &amp; <!--"
NAMES = "<i>A</i>", "B & </script>"
X, Y = np.array([[-2, 0], [-2, 2], [-2, -2], [2, 0], [3, 3], [-3, 3]]), [0, 0, 0, 1, 1, 0]


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    vote = edits.show_features(scene_of(dataset(X, Y, classes=NAMES)), 0, 1)
    vote = edits.set_slide(vote, title=WORDS, caption="Ask $x^2$\nAnswer", reveal="boundary")
    run = edits.show_features(scene_of(EXAMPLES["AND"](), "perceptron"), 0, 1)
    run = replace(edits.set_slide(run, caption="About the fifth"), step=5)
    earlier = edits.set_slide(replace(run, step=1), caption="At first")
    run = edits.set_slide(run, is_reveal=True)
    path = tmp_path_factory.mktemp("web") / "a & b.html"
    write_web_page([vote, earlier, run], STYLES["slide"], path)
    return path


@pytest.fixture(scope="module", params=["laptop", "phone"])
def browser(request):
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    quiet = "gpu", "quic", "background-networking", "component-update", "sync"
    flags = ["headless", "no-first-run", "window-size=1280,800", *(f"disable-{it}" for it in quiet)]
    for flag in flags + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    if request.param == "phone":
        metrics = {"width": 390, "height": 800, "pixelRatio": 2, "touch": True}
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        yield driver


@pytest.fixture
def page(browser, lesson):
    browser.get(lesson.as_uri())
    yield browser
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.execute_script("return slide.parentNode.scrollWidth <= innerWidth")


def text(page, name="slide"):
    return page.find_element("id", name).text


def press(page, *keys):
    ActionChains(page).send_keys(*keys).perform()


def tap(page, across, down):
    picture = page.find_element("css selector", "#slide img")
    ActionChains(page, 0).move_to_element_with_offset(picture, across, down).click().perform()


def test_the_answer_waits_for_its_reveal_and_words_stay_words(page):
    tap(page, 0, 0)
    assert page.title == "a & b" and WORDS in text(page) and not text(page, "prediction")
    assert "Answer" not in text(page) and "accuracy" not in text(page)
    page.find_element("id", "next").click()
    assert "Answer" in text(page) and "k = 1 · training accuracy 100%" in text(page)


def test_the_words_stand_only_at_their_own_position(page):
    press(page, Keys.RIGHT, Keys.UP, Keys.UP)
    score = KNeighborsClassifier(5).fit(X, Y).score(X, Y)
    assert text(page, "value") == "k = 5" and f"k = 5 · training accuracy {score:.1%}" in text(page)
    assert "Answer" not in text(page) and WORDS not in text(page)
    page.find_element("id", "home").click()
    assert "Answer" in text(page)
    press(page, Keys.END)
    assert "About the fifth" in text(page) and "update 5 of 18" in text(page)
    page.find_element("id", "slider").click()
    assert "About the fifth" not in text(page) and f"{text(page, 'value')} of 18" in text(page)


def test_the_prediction_under_the_pointer(page):
    press(page, Keys.RIGHT)
    seen = set()
    for place in [(-80, -90), (-60, 60), (130, 60), (130, -90)]:
        tap(page, *place)
        shown = WebDriverWait(page, 30).until(lambda _: text(page, "prediction"))
        point, name = (part.strip(" ()") for part in shown.replace("−", "-").split("→"))
        query = [[*map(float, point.split(","))]]
        assert name == NAMES[KNeighborsClassifier(1).fit(X, Y).predict(query)[0]]
        seen.add(name)
    assert seen == set(NAMES)


def test_a_reveal_is_a_page_of_its_scene_and_adds_its_words(page):
    press(page, Keys.RIGHT, Keys.RIGHT)
    assert "update 1 of 18" in text(page) and "About the fifth" not in text(page)
    assert (text(page, "place"), text(page, "next")) == ("2 / 2", "Reveal")
    press(page, " ")
    assert "At first\nAbout the fifth" in text(page) and text(page, "place") == "2 / 2"


def test_a_caption_comes_before_the_card_and_sends_its_tries_to_the_app(browser, tmp_path):
    scene = edits.show_features(scene_of(dataset(X, Y), "fisher"), 0, 1)
    scene = edits.set_slide(scene, caption="Try: drag a point.", card="equation")
    write_web_page([scene], STYLES["slide"], path := tmp_path / "try.html")
    browser.get(path.as_uri())
    *_, caption, card = (it.text for it in browser.find_elements("css selector", ".text"))
    assert caption == "Try in Boundary Lab: drag a point." and "=" in card
