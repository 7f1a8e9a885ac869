"""A question and its answer, from the command line and from the window."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from gui.cli.arguments import run
from gui.core.document import annotation_edits, edits
from gui.core.document.annotation import Annotation
from gui.core.document.document import Document
from gui.core.io.blab import save_document
from gui.core.pictures.page import PageBuilder
from gui.core.pictures.question import question_and_answer
from gui.core.pictures.text import as_string
from tests.driver import dataset, scene_of, type_path

X = [[-3, 2], [-2, -1], [0, 1], [-3, -3], [2, 2], [1, -2], [3, 3], [3, -2]]
Y = [0, 0, 0, 0, 1, 1, 1, 1]


def exam(classifier="knn", **settings):
    scene = scene_of(dataset(X, Y), classifier, **settings)
    return annotation_edits.place_query(scene, np.array([1.0, 0.0]))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")


@pytest.mark.parametrize("suffix", ["pdf", "png"])
def test_no_byte_of_the_question_depends_on_the_model_or_on_notes(suffix):
    note = Annotation("text", ((0, 4),), text="It is class 2")
    noted = edits.pin_probe(exam(k=3), np.zeros(2))
    noted = replace(noted, annotations=(*noted.annotations, note))
    questions, answers = set(), set()
    for scene in (exam(k=1), noted, exam("svm"), exam("adaboost")):
        save_document(Document((scene,)), Path("a.blab"))
        assert run(["figure", "a.blab", "--question", "-o", f"a.{suffix}"]) == 0
        questions.add(Path(f"a-question.{suffix}").read_bytes())
        answers.add(Path(f"a-answer.{suffix}").read_bytes())
    assert (len(questions), len(answers)) == (1, 4)


@pytest.mark.parametrize("k", [1, 3])
def test_the_answer_has_the_same_frame_and_the_class_that_scikit_learn_gives(k):
    question, answer, _ = question_and_answer(exam(k=k), PageBuilder(460, 420))
    (expected,) = KNeighborsClassifier(k).fit(X, Y).predict([[1, 0]])
    assert question.picture.frame == answer.picture.frame
    assert np.allclose(np.diff([at for at, _ in question.picture.axes()[0].ticks]), 1)
    assert as_string(question.picture.legend).split() == ["Class", "1", "Class", "2"]
    assert as_string(answer.sheet).count(f"At (1, 0): Class {expected + 1}") == 1
    assert "1.414" in as_string(answer.sheet)
    assert "query point" in as_string(answer.sheet) and "probe" not in as_string(answer.sheet)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--question -o a.pdf", "no query point"),
        ("--question --query 90,0 -o a.pdf", "outside the figure"),
        ("--question --query 1 -o a.pdf", "two numbers"),
        ("--question --query 1,0 -o a.gif", "must end in"),
        ("--question --query 1,0 --sweep k=1,3 -o a.pdf", "does not apply"),
        ("--query 1,0 -o a.pdf", "without --question"),
    ],
)
def test_a_refused_question_names_the_cause_and_writes_nothing(options, cause, capsys):
    save_document(Document((scene_of(dataset(X, Y)),)), Path("in.blab"))
    assert run(["figure", "in.blab", *options.split()]) != 0
    assert cause in capsys.readouterr().err and not list(Path().glob("a*"))


def test_the_export_dialog_writes_both_files(user, tmp_path):
    def tick(dialog):
        assert dialog.question.isVisible()
        dialog.question.click()
        dialog.accept()

    user.load(exam(k=3))
    user.answer(tick, type_path(tmp_path / "exam.pdf"))
    user.keys("Ctrl+E")
    assert {it.name for it in tmp_path.glob("*.pdf")} == {"exam-question.pdf", "exam-answer.pdf"}
    assert user.message == "Exported exam-question.pdf and exam-answer.pdf."
