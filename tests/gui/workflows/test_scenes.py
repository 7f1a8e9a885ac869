"""Preparing a lesson: scenes, their words, the strip, and the files that come of it."""

import json
from string import ascii_uppercase

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from gui.cli.arguments import run
from gui.core.document import edits, scene_edits
from gui.core.document.document import MAX_SCENES, Document
from gui.core.document.scene import Scene, Slide
from gui.core.io.blab import load_document, save_document
from gui.core.io.course import lessons
from gui.core.pictures.formulas import faults, written
from gui.core.pictures.layers import SWITCHES
from gui.core.pictures.text import Formula, as_string
from tests.driver import LEFT, dataset, pixels_of, press, scene_of, type_path, wait_until

SQUARE = dataset([[0, 0], [0, 2], [2, 0], [2, 2]], [0, 0, 0, 1])


def titled(*titles):
    return [
        edits.set_slide(scene_of(SQUARE, k=k), title=title) for k, title in enumerate(titles, 1)
    ]


def titles(user):
    return "".join(scene.slide.title for scene in user.session.document.prepared)


def typing(title, caption=""):
    def respond(dialog):
        QTest.keyClicks(dialog.title, title)
        QTest.keyClicks(dialog.caption, caption)
        press("OK")(dialog)

    return respond


def pages_of(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def test_add_scene_captures_what_is_on_screen(user):
    user.keys("Alt+3", "Ctrl+2", ".", ".", "H", "+", "F6", "Ctrl+Right", "I")
    user.click((1, 2))
    on_screen = user.session.scene
    assert user.window.strip is None
    user.answer(typing("First", "If $w \\cdot x \\le 0$, update."))
    user.keys("Ctrl+M")
    (scene,) = user.session.document.prepared
    assert (
        scene_edits.undescribed(scene) == on_screen
        and scene.overlays.probe
        and not scene.slide.has_plot
    )
    assert as_string(user.window.captions.title.sheet) == "First"
    assert isinstance(user.window.captions.caption.sheet[0][1], Formula)
    assert user.window.strip.isVisible() and user.session.unsaved
    user.keys("Ctrl+Z")
    assert not user.window.strip.isVisible() and user.session.scene == on_screen


def test_a_change_goes_into_the_next_scene_and_not_into_the_last(user):
    user.open_lesson(*titled("a", "c"))
    user.keys("Ctrl+3")
    user.answer(typing("b"))
    user.push(user.window.strip.buttons["add scene"])
    document = user.session.document
    assert titles(user) == "abc" and document.at == 1 and not document.changed_scenes
    assert [scene.pane.classifier for scene in document.scenes] == ["knn", "fisher", "knn"]


def test_improvising_is_reset_by_one_key_and_kept_only_on_request(user):
    user.open_lesson(*(prepared := titled("a", "b")))
    user.click((3, -3))
    user.keys("Ctrl+2", "+", "PgDown")
    assert user.session.scene == prepared[1]
    user.keys("PgUp")
    assert len(user.data) == 5 and user.session.document.prepared == tuple(prepared)
    changed = user.session.scene
    user.keys("F12")
    assert user.session.scene == prepared[0]
    assert not user.window.captions.buttons["keep scene"].isVisible()
    user.keys("Ctrl+Z")
    user.push(user.window.captions.buttons["keep scene"])
    assert user.session.document.prepared == (changed, prepared[1])
    user.keys("Ctrl+Z")
    assert user.session.document.prepared == tuple(prepared)


def test_new_words_neither_keep_nor_drop_other_changes(user):
    user.open_lesson(*titled("a"))
    user.click((3, -3))
    user.answer(typing("b"))
    user.keys("Ctrl+I")
    (prepared,) = user.session.document.prepared
    assert (prepared.slide.title, len(prepared.dataset)) == ("b", 4)
    assert (user.session.scene.slide.title, len(user.data)) == ("b", 5)


def test_the_strip_moves_duplicates_and_deletes_with_undo(user):
    user.open_lesson(*titled("a", "b", "c"))
    strip = user.window.strip.scenes
    first, second, third = (strip.visualItemRect(strip.item(at)).center() for at in range(3))
    QTest.mousePress(strip.viewport(), LEFT, pos=first)
    for place in (first + QPoint(0, 5), second, third):
        QTest.mouseMove(strip.viewport(), place)
    QTest.mouseRelease(strip.viewport(), LEFT, pos=third)
    seen = ["abc", titles(user)]
    for key in ("Ctrl+Alt+M", "Ctrl+PgUp", "Ctrl+PgUp", "Ctrl+Shift+Del"):
        user.keys(key)
        seen.append(titles(user))
    assert seen == ["abc", "bca", "bcaa", "bcaa", "baca", "bca"]
    QTest.mouseClick(strip.viewport(), LEFT, pos=first)
    assert user.session.scene.slide.title == "b"
    while user.session.history.undo_text:
        user.keys("Ctrl+Z")
    assert user.session.document == Document.lesson(titled("a", "b", "c"))


def test_thumbnails_show_each_scene(user):
    user.open_lesson(*titled("a", "b", "c"))
    user.keys("PgDown", "PgDown")
    strip = user.window.strip.scenes
    pixels, boxes = pixels_of(strip), [strip.visualItemRect(strip.item(at)) for at in (0, 2)]
    near, far = (
        np.median(
            pixels[box.top() + 10 : box.top() + 20, box.right() - 30 : box.right() - 14], (0, 1)
        )
        for box in boxes
    )
    assert near[0] > near[2] and far[0] < far[2]  # at k = 3 the first class wins everywhere


def test_undo_goes_to_the_scene_that_it_changes(user):
    user.open_lesson(*titled("a", "b"))
    user.click((3, -3))
    user.keys("PgDown", "Ctrl+Z")
    assert user.session.scene == titled("a")[0]


@pytest.mark.parametrize(("answer", "points"), [("without them", 4), ("Keep them", 5)])
def test_save_asks_about_changes_that_are_not_kept(user, home, answer, points):
    user.open_lesson(*titled("a", "b"))
    user.keys("PgDown")
    user.click((3, -3))
    user.answer(press(answer), type_path(home / "talk.blab"))
    user.keys("Ctrl+S")
    saved = load_document(home / "talk.blab")
    assert (saved.at, len(saved.scenes[1].dataset), saved.changed_scenes) == (0, points, [])
    assert len(user.data) == 5 and user.session.unsaved == (points == 4)
    assert len(json.loads((home / "talk.blab").read_text("utf-8"))["datasets"]) == points - 3


def test_recovery_holds_changes_that_are_not_kept(user, home):
    user.open_lesson(*titled("a", "b"))
    user.keys("PgDown")
    user.click((3, -3))
    wait_until(lambda: not user.window.documents.recovery.timer.isActive())
    user.settle()
    (copy,) = (home / "recovery").glob("*.blab")
    assert load_document(copy) == user.session.document and not user.message


def test_other_data_goes_into_the_open_lesson(user, home):
    (home / "more.csv").write_text("a,b,kind\n1,2,x\n3,4,y\n5,1,x\n")
    user.open_lesson(*titled("a"))
    user.answer(type_path(home / "more.csv"))
    user.keys("Ctrl+O")
    assert (len(user.data), titles(user), user.session.name) == (3, "a", "Test")


def test_the_course_is_offered_and_asks_to_be_saved_only_for_work(user):
    first, second, *_ = lessons()
    user.window.results.course.menu().actions()[0].trigger()
    user.keys("PgDown", "PgDown", "Ctrl+1", "]", "Ctrl+U,B")
    assert (user.session.name, user.session.path) == (second, None)
    user.keys("PgDown", "PgDown")
    user.click((3, 3))
    user.answer(press("Cancel"))
    user.keys("Ctrl+U,A")
    assert user.session.name == second != first


def test_the_last_lesson_has_a_key_and_opens_without_a_question(user):
    user.keys(f"Ctrl+U,{ascii_uppercase[len(lessons()) - 1]}")
    assert (user.session.name, user.message) == ("Write your own classifier", "")


def test_a_students_copy_of_a_lesson_holds_their_work(user, home):
    user.keys("Ctrl+U,B", "PgDown", "PgDown")
    user.click((3, 3))
    user.answer(type_path(home / "mine.blab"))
    user.keys("Ctrl+S")
    assert load_document(home / "mine.blab").scenes[2].dataset == user.data
    assert not user.session.unsaved
    original = load_document(lessons()["Nearest neighbours"]).scenes[2]
    assert len(original.dataset) == len(user.data) - 1


def test_a_message_shows_where_a_scene_has_no_canvas(user, home):
    (home / "empty.csv").write_text("")
    (home / "mine.csv").write_text("a,b,kind\n1,2,x\n3,4,y\n5,1,x\n")
    user.keys("Ctrl+U,L")
    user.answer(type_path(home / "empty.csv"), type_path(home / "mine.csv"))
    user.keys("Ctrl+O")
    assert not user.canvas.isVisible() and "is empty" in user.message
    user.keys("Ctrl+O")
    assert user.canvas.isVisible() and SWITCHES["regions"].is_on(user.session.scene)


def test_the_last_scene_leaves_its_points_behind(user):
    user.open_lesson(*titled("a"))
    user.keys("Ctrl+Shift+Del")
    assert user.session.document == Document((scene_of(SQUARE),))


def test_limits_are_named(user):
    def overlong(dialog):
        dialog.caption.setPlainText("word " * 300)
        assert "1,000 characters" in dialog.note.text()
        press("OK")(dialog)
        assert dialog.isVisible()
        user.answer(press("Go on"))
        dialog.reject()
        assert dialog.isVisible()
        user.answer(press("Drop it"))
        dialog.reject()

    user.answer(overlong)
    user.keys("Ctrl+M")
    with pytest.raises(ValueError, match="at most 200"):
        scene_edits.duplicate(Document.lesson([Scene()] * MAX_SCENES))


@pytest.mark.parametrize(
    "text", ["$5 or $10", "a $ b $ c", "<b>x</b> & 100%", r"$\nonsense$", "$" + "{" * 900 + "x$"]
)
def test_what_is_no_formula_stays_as_typed(text):
    assert as_string([written(text)]) == text


def test_formulas_are_set_and_faults_are_named():
    flat, stacked = (written(text)[0] for text in ("$a/b$", r"$$\dfrac{a}{b}$$"))
    assert stacked.below > flat.below and stacked.width < flat.width
    assert as_string([written(r"\$a\$")]) == "$a$"
    usual = r"$\frac1n \bm{w} \big(x\big) \operatorname*{argmin}_w \lVert w \rVert$", r"\(\alpha\)"
    assert all(isinstance(written(text)[0], Formula) for text in usual)
    (fault,) = faults(Scene(slide=Slide("$50%$", "fine: $α \\ge 1$\nnot: $\\oops$")))
    assert "Unknown symbol: \\oops" in fault


def test_export_all_as_a_pdf_and_as_numbered_pictures(user, home):
    def as_png(dialog):
        dialog.formats.setCurrentText("PNG")
        dialog.pixels.setValue(320)
        press("Export")(dialog)

    scenes = titled("One <b>", "Two")
    scenes[1] = edits.set_slide(edits.pin_probe(scenes[1], np.ones(2) / 2), caption="Ask.\nAnswer.")
    user.open_lesson(*scenes)
    user.answer(press("Export"), type_path(home / "talk.pdf"))
    user.keys("Ctrl+Shift+E")
    one, two = pages_of(home / "talk.pdf")
    assert "One <b>" in one and "kNN, k = 1" in one and "Distance" not in one
    assert all(words in two for words in ("2 / 2", "Ask.", "Answer.", "Distance"))
    (home / "a-02.png").write_text("mine")
    names = type_path(home / "a.png"), press("another name"), type_path(home / "b.png")
    user.answer(as_png, *names)
    user.keys("Ctrl+Shift+E")
    assert (home / "a-02.png").read_text(
        "utf-8"
    ) == "mine" and "b-01.png and b-02.png" in user.message
    assert Image.open(home / "b-02.png").size == (320, 180)


def test_the_command_line_draws_a_lesson_or_one_scene_of_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_document(Document.lesson(titled("Alpha", "Beta")), tmp_path / "a.blab")
    assert (
        run(["figure", "a.blab", "-o", "all.pdf"]) == run(["figure", "a.blab", "-o", "s.svg"]) == 0
    )
    assert ["Beta" in page for page in pages_of("all.pdf")] == [False, True]
    assert sorted(path.name for path in tmp_path.glob("*.svg")) == ["s-01.svg", "s-02.svg"]
    assert run(["figure", "a.blab", "--scene", "2", "-o", "one.pdf"]) == 0
    (page,) = pages_of("one.pdf")
    assert "k = 2" in page and "Beta" not in page
    assert run(["figure", "a.blab", "--set", "k=3", "-o", "x.pdf"]) == 1
    assert run(["info", "a.blab", "--scene", "3"]) == 1
    errors = capsys.readouterr().err
    assert "--scene N" in errors and "no scene 3" in errors
