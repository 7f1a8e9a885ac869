"""Bullets, bold, displayed formulas and matrices, and where they go on a slide."""

import numpy as np
import pytest

from gui.core.document.scene import Scene, Slide
from gui.core.document.view import Frame
from gui.core.io.blab import load_document
from gui.core.io.course import lessons
from gui.core.io.figures.render import measuring_typesetter
from gui.core.io.figures.slides import lay_out_slide
from gui.core.io.figures.styles import STYLES
from gui.core.io.web.markup import sheet_html
from gui.core.pictures.cards.card import Card, plot
from gui.core.pictures.formulas import faults_in, lines_of, paragraph, written
from gui.core.pictures.palette import LIGHT
from gui.core.pictures.slide import Box, card_parts, still_layout
from gui.core.pictures.text import Run, as_string

SETTER = measuring_typesetter(STYLES["slide"])


def test_bold_may_span_a_formula_but_a_power_is_not_bold():
    runs = [it for it in paragraph("a **b $x$ c** d") if isinstance(it, Run)]
    assert [it.text for it in runs if it.bold] == ["b ", " c"]
    assert as_string([paragraph("2**3 and 4**5")]) == "2**3 and 4**5"


def test_code_keeps_its_lines_and_indents_and_is_not_read_as_markup():
    code = "if a **b** c:\n\n\t- $\\nothing$ <i>"
    before, block, after = lines_of(f"Before\n```python\n{code}\n```\nAfter")
    assert (before, after, faults_in(block)) == ("Before", "After", [])
    lines, lefts, _ = zip(*SETTER.lay_out([paragraph(block)], 20)[0], strict=True)
    assert as_string(lines) == code.replace("\t", "")
    letter = SETTER.size(lines[0])[0] / len("if a **b** c:")
    assert lefts[2] - lefts[0] == pytest.approx(4 * letter, rel=0.01)
    assert "\n\n    - $\\nothing$ &lt;i&gt;</code>" in sheet_html([paragraph(block)], LIGHT)


def test_an_item_wraps_under_its_first_word():
    (first, left, _), *rest = SETTER.lay_out([paragraph("- " + "word " * 30)], 200)[0]
    assert left == 0 and {x for _, x, _ in rest} == {SETTER.size(first[:1])[0]}


def test_a_displayed_formula_is_centred_full_size_and_may_be_typed_on_several_lines():
    (line,) = lines_of("$$\n\\frac{a}{b}\n$$")
    ((shown, left, _),) = SETTER.lay_out([paragraph(line)], 200)[0]
    assert 2 * left + SETTER.size(shown)[0] == pytest.approx(200)
    assert shown[0].above > paragraph(r"$\frac{a}{b}$")[0].above


@pytest.mark.parametrize(("name", "brackets"), [("pmatrix", 2), ("bmatrix", 2), ("cases", 1)])
def test_cells_stand_in_rows_and_columns(name, brackets):
    (formula,) = paragraph(rf"$\begin{{{name}}} 1 & 1 & 1 \\ 1 & 1 & 1 \\ \end{{{name}}}$")
    cells = np.array([ring.min(axis=0) for ring in formula.outlines[1:7]]).round(6)
    assert len(formula.outlines) == 6 + brackets
    assert (len(set(cells[:, 0])), len(set(cells[:, 1]))) == (3, 2)


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\begin{pmatrix} 1", r"has no \end{pmatrix}"),
        (r"\begin{table} 1 \end{table}", "is not one of"),
        (r"\frac{\begin{matrix} 1 \end{matrix}}{2}", "inside braces"),
        (r"\begin{cases} \nothing \end{cases}", r"\nothing"),
    ],
)
def test_a_wrong_environment_stays_as_typed_and_the_cause_is_named(tex, cause):
    assert cause in faults_in(f"$${tex}$$")[0]
    assert as_string([paragraph(f"$${tex}$$")]) == f"$${tex}$$"


@pytest.mark.parametrize("layout", ["title", "text"])
def test_a_reveal_moves_nothing_and_all_the_words_fit(layout):
    captions = "A question", "\n".join(["- An answer"] * 11)
    states = [Scene(slide=Slide("Title", it, layout=layout)) for it in captions]
    before, after = (still_layout(states, n, "", SETTER, (1024, 768)) for n in (1, 2))
    assert [it.y for it in before.parts] == [it.y for it in after.parts]
    words = after.parts[-1]
    assert before.parts[-1].content == words.content[:1]
    assert words.y + SETTER.lay_out(words.content, words.width)[1] < after.height


@pytest.mark.parametrize("box", [Box(0, 0, 380, 400), Box(0, 0, 600, 470)])
def test_a_plot_fills_its_box_unless_its_scales_are_equal(box):
    def drawn(extent):
        card = Card([], plot(Frame(extent, 260, 130), [], "x", "y"))
        return card_parts(card, box, SETTER)[0]

    free = drawn((0, 1, 0, 1))
    assert np.multiply(free.content.size, free.zoom) == pytest.approx(box[2:], rel=0.05)
    assert drawn((0, 2, 0, 1)).content.frame.shape == (130, 260)


def test_a_minus_after_a_comma_is_a_sign_and_text_stays_as_typed():
    def width(source):
        (formula,) = written(f"${source}$")
        return formula.width

    assert width("(1, -1)") - width("(1, 1)") == pytest.approx(width("(-1)") - width("(1)"), 0.05)
    assert width(r"\text{a, -b}") > width(r"\text{a,-b}") and width(r"a\,-b") > width("a-b")


def test_no_line_breaks_between_now_and_the_setting_under_an_error_curve():
    scene = load_document(lessons()["Training error, test error and k"]).revealed()[5]
    *_, text, _ = lay_out_slide(scene, "", STYLES["slide"]).parts
    assert as_string(SETTER.wrapped(text.content[1], 1)).splitlines()[-1].split() == ["Now", "7."]
