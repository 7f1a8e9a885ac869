"""The lessons that come with the app say what the app computes."""

import json
import re
from functools import cache

import pytest

from gui.core.io.blab import load_document
from gui.core.io.course import lessons
from gui.core.pictures.formulas import faults

from .claims import CLAIMS
from .facts import Facts

# What makes a claim: a digit that is no subscript or exponent, or one of these words.
_CLAIM = re.compile(
    r"(?<![_^\d])(?<!\^\{-)\d|\b(none|zero|exactly|converges|separable)\b", re.IGNORECASE
)
_NO_CLAIMS = ("Where is $f$ zero?", "labellings are separable", "are separable.")


@cache
def lesson(title):
    return load_document(lessons()[title])


def test_every_lesson_is_checked():
    assert list(lessons()) == list(CLAIMS) and len(CLAIMS) == 14


@pytest.mark.parametrize("title", lessons())
def test_a_lesson_is_short_and_has_something_to_try(title):
    scenes = lesson(title).prepared
    assert 3 <= len(scenes) <= 6 and not faults(*scenes)
    assert all(scene.slide.title and 0 < len(scene.slide.caption) < 330 for scene in scenes)
    assert any("\nTry: " in scene.slide.caption for scene in scenes)
    assert CLAIMS[title].keys() <= {scene.slide.title for scene in scenes}


@pytest.mark.parametrize("title", lessons())
def test_every_number_and_verdict_in_a_caption_is_the_apps_own(title):
    for scene in lesson(title).prepared:
        facts, unchecked = Facts(scene), scene.slide.caption
        assert facts.analysis.complete
        for claim in CLAIMS[title].get(scene.slide.title, lambda _: [])(facts):
            unchecked, found = re.subn(
                rf"(?<![\d.]){re.escape(claim)}(?!\.?\d)", "…", unchecked, count=1
            )
            assert found, (scene.slide.title, claim)
        for words in _NO_CLAIMS:
            unchecked = unchecked.replace(words, "")
        assert not _CLAIM.search(unchecked), (scene.slide.title, unchecked)


def test_other_peoples_data_is_named_and_not_copied():
    sources = {
        data["source"]
        for path in lessons().values()
        for data in json.loads(path.read_text("utf-8"))["datasets"]
    }
    assert sources == {"", "Term counts"}
