from PIL import Image
from PySide6.QtTest import QTest

from tests.driver import press, type_path


def test_animate_a_setting(user, home):
    user.keys("Alt+1")

    def choose(dialog):
        QTest.keyClicks(dialog.formats, "GIF")
        assert dialog.sweep.names.currentText() == "k"
        dialog.sweep.values.selectAll()
        QTest.keyClicks(dialog.sweep.values, "1, 2, ")
        assert dialog.fault.text() and not dialog.buttons.buttons()[0].isEnabled()
        QTest.keyClicks(dialog.sweep.values, "3")
        dialog.sweep.rate.setValue(5)
        press("Export")(dialog)

    user.answer(choose, type_path(home / "k.gif"))
    user.keys("Ctrl+E")
    with Image.open(home / "k.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (3, 200)


def test_the_dialog_says_how_to_get_mp4_when_it_is_chosen(user, monkeypatch):
    monkeypatch.setattr("gui.core.io.figures.video.util.find_spec", lambda name: None)
    user.keys("Alt+1")
    seen = []

    def choose(dialog):
        QTest.keyClicks(dialog.formats, "MP4")
        seen.extend([dialog.fault.text(), dialog.buttons.buttons()[0].isEnabled()])
        dialog.reject()

    user.answer(choose)
    user.keys("Ctrl+E")
    assert "To get it, run" in seen[0] and not seen[1]


def test_export_all_scenes_as_a_web_page(user, home):
    user.keys("Alt+1")
    scene = user.session.scene
    user.open_lesson(scene, scene)

    def choose(dialog):
        QTest.keyClicks(dialog.formats, "Web")
        press("Export")(dialog)

    user.answer(choose, type_path(home / "talk.html"))
    user.keys("Ctrl+Shift+E")
    assert user.message == "Exported talk.html."
    assert '"scene":2' in (home / "talk.html").read_text("utf-8")
