"""The lessons that come with the app say what the app computes."""

import json
import re
from functools import cache
from importlib import import_module

import pytest

from gui.core.io.blab import load_document
from gui.core.io.course import lessons
from gui.core.pictures.formulas import faults
from gui.core.pictures.summary import headline
from gui.core.pictures.text import as_string

from .facts import Facts

# What makes a claim: a digit that is no subscript or exponent, or one of these words.
_CLAIM = re.compile(
    r"(?<![_^\d])(?<!\^\{-)\d|\b(none|zero|exactly|converges|separable)\b", re.IGNORECASE
)
_NO_CLAIMS = ("Where is $f$ zero?", "labellings are separable", "are separable.")


@cache
def lesson(title):
    return load_document(lessons()[title])


def checks_of(title):
    return import_module(f".claims.lesson_{lessons()[title].name[:2]}", __package__)


@pytest.mark.parametrize("title", lessons())
def test_a_lesson_is_short_and_has_something_to_try(title):
    scenes = lesson(title).prepared
    assert 3 <= len(lesson(title).groups) <= 12 and not faults(*scenes)
    assert all(scene.slide.title for scene in scenes)
    pictured = [it for it in lesson(title).revealed() if it.slide.layout == "canvas"]
    assert all(0 < len(scene.slide.caption) < 330 for scene in pictured)
    assert any("\nTry: " in scene.slide.caption for scene in pictured)
    assert checks_of(title).CLAIMS.keys() <= {scene.slide.title for scene in scenes}


@pytest.mark.parametrize("title", lessons())
def test_every_number_and_verdict_in_a_caption_is_the_apps_own(title):
    """A claim is given the facts of the scene, and then those of each of its reveals."""
    document, checks = lesson(title), checks_of(title)
    for group, whole in zip(document.groups, document.revealed(), strict=True):
        states, unchecked = [Facts(document.prepared[at]) for at in group], whole.slide.caption
        assert all(facts.analysis.complete for facts in states)
        for claim in checks.CLAIMS.get(whole.slide.title, lambda *_: [])(*states):
            unchecked, found = re.subn(
                rf"(?<![\d.]){re.escape(claim)}(?!\.?\d)", "…", unchecked, count=1
            )
            assert found, (whole.slide.title, claim)
        for words in (*_NO_CLAIMS, *getattr(checks, "DEFINITIONS", ())):
            unchecked = unchecked.replace(words, "")
        assert not _CLAIM.search(unchecked), (whole.slide.title, unchecked)


def test_other_peoples_data_is_named_and_not_copied():
    sources = {
        data["source"]
        for path in lessons().values()
        for data in json.loads(path.read_text("utf-8"))["datasets"]
    }
    assert sources == {"", "Term counts"}


def test_no_scene_tells_the_length_of_the_run_before_the_question_whether_it_ends(user):
    user.window.documents.open(lessons()["The perceptron, AND and XOR"])
    talk, said = user.window.talk, []
    while user.session.scene.slide.title != "Round and round":
        talk.forward()
        user.settle()
        if analysis := user.session.analysis:
            said += [as_string([headline(analysis), *user.window.timeline.words.sheet])]
    assert "update 5" in " ".join(said) and not re.search("18|Converged", " ".join(said))
