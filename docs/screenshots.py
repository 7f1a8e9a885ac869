"""Redraws the manual's pictures and the README's animation from the real window."""

import os
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

IMAGES = Path(__file__).parent / "images"
KEYS = {
    "perceptron": ["Alt+3", "Ctrl+2", ".", ".", "."],
    "probe": ["Ctrl+G,G", *"]]]]]]", "H", "F2", "I"],
    "svd": ["F10"],
    "compare": ["Ctrl+G,D", "H", "F6", *["Ctrl+Right"] * 3, "Ctrl+8"],
    "lesson": ["Ctrl+U,B", *["PgDown"] * 9],
    "presenter": ["Ctrl+U,C", *["PgDown"] * 10, "F11", "PgDown", "PgDown"],
}
BLUE = [(-3, 2), (-1.5, 3), (-3.4, -0.5), (-0.6, 1), (-2, 0.6), (1, 3.2)]
ORANGE = [(3, -1), (1.2, -2.6), (3.3, 1.4), (-1, -2.8), (1.4, -0.4)]
POINTER = np.array([(0, 0), (0, 21), (5, 17), (9, 25), (12, 23), (8, 16), (15, 15)])


def click_points(user):
    from tests.driver import LEFT, RIGHT

    for points, button in ((BLUE, LEFT), (ORANGE, RIGHT)):
        for point in points:
            user.click(point, button)


def film_a_drag(user, path):
    """Drags a point once round an ellipse, and saves the frames with the pointer drawn in."""
    from tests.driver import pixels_of

    start, angles = np.array(BLUE[3]), np.linspace(0, 2 * np.pi, 44)[1:]
    offsets = np.column_stack([1 - np.cos(angles), -np.sin(angles)]) @ [[1.5, -1.3], [0.9, 0.9]]
    frames = []
    user.press(start)
    for point in start + offsets:
        user.move(point)
        user.settle()
        frame = Image.fromarray(pixels_of(user.window))
        tip = user.canvas.mapTo(user.window, user.position(point)).toTuple()
        ImageDraw.Draw(frame).polygon((POINTER + tip).ravel().tolist(), "black", "white")
        frames.append(frame)
    user.release(start)
    palette = frames[len(frames) // 2].quantize(200)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=60, loop=0)


def main():
    home = tempfile.TemporaryDirectory()
    os.environ.update(
        QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=home.name, XDG_DATA_HOME=home.name
    )
    from PySide6.QtWidgets import QApplication

    from gui.app import prepare
    from tests.driver import Driver

    prepare(QApplication([]))
    user = Driver(size=(1100, 620))
    click_points(user)
    user.window.grab().save(str(IMAGES / "first.png"))
    film_a_drag(user, IMAGES / "dragging.gif")
    user.close()
    for name, keys in KEYS.items():
        user = Driver(size=(1280, 760))
        user.keys(*keys)
        if name == "probe":
            user.click((1.9, -0.55))
        if presenter := user.window.presenting.presenter:
            user.window.showNormal()
            user.window.resize(1280, 720)
            user.settle()
            presenter.bar.hide()
        user.window.grab().save(str(IMAGES / f"{name}.png"))
        user.close()


if __name__ == "__main__":
    main()
