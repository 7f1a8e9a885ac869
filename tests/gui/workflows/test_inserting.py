"""The slides between the live scenes: words, pictures, pages of a PDF, and copied scenes."""

import io
import json
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from algorithms.errors import Refusal
from gui.core.document import scene_edits, slide_image
from gui.core.document.document import Document
from gui.core.document.scene import Scene, Slide
from gui.core.io.blab import load_document, save_document
from gui.core.io.figures.slides import write_slides
from gui.core.io.figures.styles import STYLES
from gui.core.io.slide_images import page_count, page_numbers, read_pages, read_picture
from gui.core.io.stored_images import folder_beside
from gui.core.io.web.page import write_web_page
from tests.driver import dataset, press, scene_of, type_path, wait_until

COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
POINTS = scene_of(dataset([[0, 0], [2, 2]], [0, 1]))


@pytest.fixture
def deck(tmp_path):
    with PdfPages(path := tmp_path / "deck.pdf") as pdf:
        for number, colour in enumerate(COLOURS, 1):
            figure = Figure((8, 4.5), facecolor=np.divide(colour, 255))
            figure.text(0.1, 0.9, f"Old slide {number}")
            pdf.savefig(figure)
    return path


def picture_scene(path, pixels):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(path)
    return Scene(slide=Slide(layout="picture", image=read_picture(path)[0]))


def colour_in(widget):
    return widget.grab().toImage().pixelColor(widget.rect().center()).getRgb()[:3]


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    action, button = Qt.DropAction.CopyAction, Qt.MouseButton.LeftButton
    event = QDropEvent(QPointF(300, 300), action, data, button, Qt.KeyboardModifier.NoModifier)
    user.window.dropEvent(event)


def test_a_text_scene_takes_the_place_of_the_canvas_and_keeps_the_points(user):
    def respond(dialog):
        QTest.keyClicks(dialog.caption, "- A **margin**")
        press("OK")(dialog)

    user.click((1, 2))
    user.answer(respond)
    user.keys("Ctrl+Shift+I", "X")
    window = user.window
    assert [len(it.dataset) for it in user.session.document.prepared] == [1, 0]
    assert window.still.isVisible() and window.still.accessibleDescription() == "•  A margin"
    assert not any(it.isVisible() for it in (window.canvas, window.sidebar, window.invitation))
    user.keys("PgUp")
    assert window.canvas.isVisible() and window.sidebar.isVisible() and window.still.isHidden()


def test_pages_of_a_dropped_pdf_show_in_the_window_and_the_presenter(user, deck):
    def respond(dialog):
        QTest.keyClicks(dialog.range, "3, 1")
        press("Insert")(dialog)

    user.open_lesson(POINTS)
    user.answer(respond)
    drop(user, deck)
    wait_until(lambda: len(user.session.document.scenes) == 3)
    assert colour_in(user.window.still) == COLOURS[2]
    assert user.session.scene.slide.image.description == "Old slide 3"
    user.keys("F11", "PgDown")
    assert colour_in(user.window.presenting.presenter) == COLOURS[0]
    images = user.session.document.images
    user.keys("F11", "Ctrl+Z")
    assert user.session.document.images == []
    user.keys("Ctrl+Shift+Z")
    assert all(a is b for a, b in zip(images, user.session.document.images, strict=True))


def test_nothing_is_edited_out_of_sight_behind_a_text_scene(user):
    user.open_lesson(text := Scene(slide=Slide("Words", layout="text")))
    user.keys("Ctrl+3")
    assert "no canvas" in user.window.banner.message.text()
    user.keys("Alt+3")
    first, second = user.session.document.scenes
    assert first == text and len(second.dataset) > 0 and user.window.canvas.isVisible()


def test_a_dropped_picture_is_reduced_with_a_word_and_restored_after_a_crash(user, home):
    Image.new("RGB", (5120, 100), "red").save(path := home / "wide.png")
    user.open_lesson(POINTS)
    drop(user, path)
    wait_until(lambda: "reduced to 2,560" in user.window.banner.message.text())
    wait_until(lambda: any(b"sha256" in it.read_bytes() for it in home.glob("recovery/*.blab")))
    (copy,) = home.glob("recovery/*.blab")
    assert [it.size for it in load_document(copy).images] == [(2560, 50)]
    user.window.documents.recovery.discard()
    assert not folder_beside(copy).exists()


def test_scenes_are_copied_with_their_reveals(user, tmp_path):
    slides = Slide("a"), Slide("b"), Slide("b", "Answer", is_reveal=True)
    scenes = [replace(POINTS, slide=it) for it in slides]
    save_document(Document.lesson(scenes), path := tmp_path / "other.blab")

    def respond(dialog):
        user.answer(type_path(path))
        QTest.mouseClick(dialog.browse, Qt.MouseButton.LeftButton)
        QTest.keyClick(dialog.list, Qt.Key.Key_End)
        press("Copy")(dialog)

    user.open_lesson(POINTS)
    user.answer(respond)
    user.keys("Ctrl+Shift+I", "S")
    assert [it.slide for it in user.session.document.prepared[1:]] == [*slides[1:]]


@pytest.mark.parametrize(
    ("text", "pages"), [("2", [2]), ("1-3,7", [1, 2, 3, 7]), (" 8 - , 1,", [8, 9, 1])]
)
def test_page_ranges(text, pages):
    assert page_numbers(text, 9) == pages


@pytest.mark.parametrize("text", ["", "0", "10", "3-1", "a", "1-99999999"])
def test_wrong_page_ranges_are_refused(text):
    with pytest.raises(Refusal):
        page_numbers(text, 9)


def test_damaged_and_locked_pdfs_are_named(deck):
    whole, keys = deck.read_bytes(), b"/O <%b> /U <%b>" % (b"11" * 32, b"22" * 32)
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 %b >> /ID [<00> <00>] /Root" % keys
    for content, cause in ((whole[:200], "damaged"), (whole.replace(b"/Root", lock), "password")):
        deck.write_bytes(content)
        with pytest.raises(Refusal, match=f"deck.pdf is .*{cause}"):
            page_count(deck)


def test_the_size_limit_counts_a_picture_once(deck, monkeypatch):
    first, second = read_pages(deck, [1, 2], [])
    monkeypatch.setattr(slide_image, "MAX_MEGABYTES", 1.5 * len(first.data) / 1e6)
    one, other = (Scene(slide=Slide(layout="picture", image=it)) for it in (first, second))
    document = scene_edits.insert(Document(), [one, one])
    with pytest.raises(Refusal, match="MB of pictures"):
        scene_edits.insert(document, [other])
    with pytest.raises(Refusal, match="MB of pictures"):
        read_pages(deck, [2, 3], [first])


def test_a_file_holds_each_picture_once_and_notices_damage(tmp_path):
    scene, path = picture_scene(tmp_path / "a.png", np.eye(9) * 255), tmp_path / "a.blab"
    save_document(document := Document.lesson([scene, POINTS, scene]), path)
    assert load_document(path).images == document.images
    assert [it.slide for it in load_document(path).scenes] == [it.slide for it in document.scenes]
    (stored,) = (content := json.loads(path.read_text("utf-8")))["images"]
    stored["data"] = stored["data"][:-8]
    path.write_text(json.dumps(content))
    with pytest.raises(Refusal, match="damaged"):
        load_document(path)


def test_a_recovery_copy_writes_a_picture_only_once(tmp_path):
    scene, path = picture_scene(tmp_path / "a.png", np.eye(9) * 255), tmp_path / "a.blab"
    save_document(Document.lesson([scene]), path, images_beside=True)
    (file,) = folder_beside(path).iterdir()
    before = file.stat().st_ino
    save_document(Document.lesson([scene, POINTS]), path, images_beside=True)
    assert file.stat().st_ino == before and b'"data"' not in path.read_bytes()
    assert load_document(path).images[0].data == scene.slide.image.data


@pytest.mark.parametrize(("noise", "kind"), [(1, "png"), (40, "jpeg")])
def test_exports_hold_a_picture_upright_and_at_its_own_resolution(tmp_path, noise, kind):
    pixels = np.random.default_rng(0).integers(0, noise, (600, 800, 3))
    pixels[:300, :, 0] += 200
    scene = picture_scene(tmp_path / "a.png", pixels)
    write_slides([scene], STYLES["slide"], tmp_path / "a.pdf")
    write_slides([scene], STYLES["slide"], tmp_path / "b.png", 400)
    page = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0]
    (image,) = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert image.get_px_size() == (800, 600)
    for drawn in (page.render().to_pil(), Image.open(next(tmp_path.glob("b*.png")))):
        top, bottom = (drawn.getpixel((drawn.width // 2, y))[0] for y in (5, drawn.height - 5))
        assert top > 190 and bottom < 50
    write_web_page([scene], STYLES["slide"], tmp_path / "a.html")
    assert f"data:image/{kind};base64" in (tmp_path / "a.html").read_text("utf-8")
    assert Image.open(io.BytesIO(scene.slide.image.data)).format.lower() == kind
