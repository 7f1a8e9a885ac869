"""The order of mixed scripts, against Qt's own paragraph layout and in pixels."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextLayout, QTextOption

from gui.core.document.view import Frame
from gui.core.io.figures.export import write_figure
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.formulas import written
from gui.core.pictures.page_layout import PageLayout, Part
from gui.core.pictures.text import Formula, Run, larger, plain, shortened
from gui.core.pictures.typesetting import Typesetter
from tests.gui.core.io.figures.renderers import FORMATS, on_screen, rendered

WIDTH, HEIGHT = 384, 48
FORMULA = "□"  # has no direction of its own


class Recorder:
    """A surface on which each letter is ten pixels wide."""

    is_serif = False

    def __init__(self):
        self.drawn = []

    def text(self, x, baseline, run):
        letters = run.text.removeprefix("\N{RIGHT-TO-LEFT MARK}")
        self.drawn.append(letters if letters == run.text else letters[::-1])

    def glyphs(self, outlines, colour):
        self.drawn.append(FORMULA)

    def text_width(self, run):
        return 10 * len(run.text.removeprefix("\N{RIGHT-TO-LEFT MARK}"))


def as_qt_orders(text):
    layout, option = QTextLayout(text, QFont()), QTextOption()
    option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    layout.setTextOption(option)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    lefts = [line.glyphRuns(at, 1)[0].positions()[0].x() for at in range(len(text))]
    return "".join(text[at] for at in np.argsort(lefts, kind="stable"))


@pytest.mark.parametrize(
    "caption",
    [
        "هذا هو الحد بين $x$ و الصنف الثاني",
        "שלום עולם one two",
        "one שלום $x$ עולם two.",
        "$x$ שלום one $x$ two עולם!",
        "שלום f(y) עולם 12.5% (טוב)",
        "one אב 12 גד, $x$",
    ],
)
def test_words_and_formulas_are_in_unicodes_order(qapp, caption):
    Typesetter(surface := Recorder()).draw_line(written(caption), 0, 0)
    expected = as_qt_orders(caption.replace("$x$", FORMULA))
    assert "".join(surface.drawn) == expected


def test_a_wrapped_paragraph_starts_at_the_top_right_and_keeps_its_direction():
    setter, found = Typesetter(surface := Recorder()), []
    for line, left, _ in setter.lay_out([written("אבג one two three דה וז")], 120)[0]:
        surface.drawn.clear()
        setter.draw_line(line, left, 0)
        found.append((left, "".join(surface.drawn)))
    assert found == [(10, "one two גבא"), (10, "זו הד three")]


def pixels(line, medium, folder):
    if medium == "screen":
        frame = Frame((0, 1, 0, 1), WIDTH, HEIGHT)
        return on_screen(lambda surface: Typesetter(surface).draw_sheet([line], WIDTH), frame)
    style, path = replace(STYLES["page"], width=WIDTH, inches=4), folder / f"a{medium}"
    write_figure(PageLayout(WIDTH, HEIGHT, [Part([line], 0, 0, WIDTH)]), style, path, WIDTH)
    return rendered(path, WIDTH)


def inked_columns(image):
    return np.flatnonzero((image.min(axis=2) < 160).any(axis=0))


@pytest.mark.parametrize("medium", ["screen", *FORMATS])
def test_a_caption_reads_from_the_right_without_gaps(qapp, tmp_path, medium):
    line = larger(written("مستشفيات مستشفيات $x$ في"), 2)
    line = tuple(replace(it, colour="alert") if isinstance(it, Formula) else it for it in line)
    image = pixels(line, medium, tmp_path)
    ink, formula = inked_columns(image), np.nonzero(image[..., 0] - image[..., 2] > 60)[1]
    assert ink[-1] > WIDTH - 6 and np.diff(ink).max() < 16
    assert ink[0] < formula.mean() < ink[0] + 0.3 * np.ptp(ink)


@pytest.mark.parametrize("medium", ["screen", *FORMATS])
def test_a_name_keeps_its_place_among_other_words(qapp, tmp_path, medium):
    whole = larger(plain(f"{shortened('שלום')} − 1700"), 2)
    in_turn = larger((Run("שלום"), Run(" − 1700")), 2)
    found, expected = (inked_columns(pixels(line, medium, tmp_path)) for line in (whole, in_turn))
    assert len(np.setxor1d(found, expected)) <= 0.1 * len(expected)


@pytest.mark.parametrize("suffix", [".pdf", ".svg"])
def test_a_name_of_both_directions_is_set_alike_in_every_format(tmp_path, suffix):
    line = larger(plain(f"a {shortened('الطول (cm) $a$')} − 17"), 2)
    found, expected = (inked_columns(pixels(line, it, tmp_path)) for it in (suffix, ".png"))
    assert np.abs(found[:, None] - expected).min(axis=1).max() <= 1
