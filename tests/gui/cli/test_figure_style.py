"""A figure's typed style, measured in the exported files by PDFium and Pillow."""

from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from algorithms.errors import Refusal
from gui.cli.arguments import run
from gui.core.analysis.reduction import project
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.document.figure_style import FigureStyle, parse_limits, parse_tick_step
from gui.core.io.blab import load_document, save_document
from gui.core.io.disk import FileError
from gui.core.io.figures.export import write_figure
from gui.core.io.figures.styles import STYLES, style_for
from gui.core.pictures.page import PageBuilder
from gui.core.pictures.picture import Label, Lines, Markers
from gui.core.pictures.text import plain
from tests.driver import dataset, scene_of
from tests.samples import overlapping

CM = 72 / 2.54


@pytest.fixture
def scene():
    return scene_of(dataset(*overlapping(20)))


@pytest.fixture
def figure(scene, tmp_path):
    def export(*options, name="a.pdf", style=None, status=0):
        saved = replace(scene, figure=style or FigureStyle())
        save_document(Document((saved,)), tmp_path / "a.blab")
        assert (
            run(["figure", str(tmp_path / "a.blab"), "-o", str(tmp_path / name), *options])
            == status
        )
        return tmp_path / name

    return export


def words(page):
    return page.get_textpage().get_text_bounded()


@pytest.mark.parametrize(
    "kind",
    [(), ("--sweep=k=1,5",), ("--classifier=perceptron", "--updates=1"), ("--cards=confusion",)],
)
def test_every_kind_of_page_has_the_typed_size_and_words(figure, kind):
    typed = "--size=17x9.5cm", "--font-size=8", "--title=Mine", "--xlabel=Across", "--serif"
    for page in pypdfium2.PdfDocument(figure(*typed, *kind)):
        assert page.get_size() == pytest.approx((17 * CM, 9.5 * CM), abs=1e-3)
        assert words(page).count("Mine") == 1 and "Across" in words(page)


@pytest.mark.parametrize("face", ["--serif", "--no-serif"])
def test_a_font_size_is_that_size_on_paper(figure, face):
    page = pypdfium2.PdfDocument(figure("--size=8x6cm", "--font-size=9", face))[0]
    texts = [it for it in page.get_objects() if it.type == pypdfium2.raw.FPDF_PAGEOBJ_TEXT]
    assert {round(it.get_font_size(), 3) for it in texts} == {9, 7.74}  # the legend's notes


def test_the_serif_face_keeps_signs_that_computer_modern_lacks(figure):
    path = figure("--serif", "--title=a<b_{c}|é Привет")
    assert "a<b_{c}|éПривет" in words(pypdfium2.PdfDocument(path)[0]).replace(" ", "")
    assert b"Cmr10" in path.read_bytes()


@pytest.mark.parametrize("preset", STYLES)
def test_every_preset_keeps_typed_limits(scene, preset):
    typed = FigureStyle(preset, xlim=(-1, 7), ylim=(0, 0.5), tick_step=(2, 0.125), grid=True)
    style = style_for(typed)
    picture = PageBuilder(style.width, style.height).page(replace(scene, figure=typed)).picture
    assert picture.frame.extent == (-1, 7, 0, 0.5)
    assert [text for _, text in picture.axes()[1].ticks] == ["0", "0.125", "0.25", "0.375", "0.5"]
    grid = next(it for it in picture.marks if isinstance(it, Lines)).points
    assert set(grid[grid[:, 1] == 0.5, 0]) == {-1, 0, 2, 4, 6, 7}


def test_dots_have_the_class_that_the_model_predicts(scene):
    picture = PageBuilder(400, 300).page(replace(scene, figure=FigureStyle(dots=True))).picture
    dots = next(it for it in picture.marks if isinstance(it, Markers))
    model = scene.pane.new_model().fit(scene.dataset.X, scene.dataset.y)
    assert np.mean(model.predict(dots.points) == dots.which) > 0.995


def test_an_option_changes_only_its_part_of_the_saved_style(figure):
    saved = FigureStyle(size=(3, 2, "in"), title="Saved", xlabel="Old", legend="none")
    page = pypdfium2.PdfDocument(figure("--xlabel=New", "--xlim", "-30,-10", style=saved))[0]
    assert page.get_size() == pytest.approx((216, 144))
    assert all(text in words(page) for text in ("Saved", "New", "−20")) and "Old" not in words(page)


def test_a_bare_transparent_figure(figure):
    bare = "--axes=none", "--legend=none", "--no-title", "--transparent"
    assert words(pypdfium2.PdfDocument(figure(*bare))[0]) == ""
    alpha = np.array(Image.open(figure(*bare, "--width=400", name="a.png")))[..., 3]
    assert alpha[0, 0] == 0 and alpha[100, 100] == 255


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.pdf", "--width=300", "--width does not apply"),
        ("a.svg", "--width=0", "--width does not apply"),
        ("a.gif", "--transparent", "--transparent does not apply"),
        ("a.gif", "--cards=confusion", "--cards does not apply"),
        ("a.html", "--size=8x6cm", "--size does not apply"),
        ("a.pdf", "--axes=none --xlabel=x", "--xlabel does not apply"),
        ("a.pdf", "--axes=box --tick-step=1", "--tick-step does not apply"),
        ("a.pdf", "--no-title --title=x", "--title does not apply"),
        ("a.pdf", "--size=8x6", "8x6cm"),
        ("a.pdf", "--size=2x2cm --font-size=30", "too large"),
        ("a.pdf", "--xlim=2,1", "--xlim: The limits"),
        ("a.pdf", "--tick-step=1e-9", "too fine"),
        ("a.pdf", "--cards=margin", "no card “margin”"),
        ("a.pdf", "--size=8x6cm --cards=confusion", "more room"),
    ],
)
def test_what_cannot_be_done_is_refused(figure, capsys, name, options, cause):
    assert not figure(*options.split(), name=name, status=1).exists()
    assert cause in capsys.readouterr().err


def test_long_text_stays_inside_the_plot(scene, tmp_path):
    style, long = STYLES["column"], plain("W" * 80)
    page = PageBuilder(style.width, style.height).page(
        replace(scene, figure=FigureStyle(axes="none")), titled=False
    )
    label = Label(page.picture.frame.to_data(np.array([200.0, 200.0])), long)
    picture = replace(page.picture, marks=[label], legend=[long], notice=long, footnote=[long])
    write_figure(replace(page, picture=picture), style, tmp_path / "a.pdf")
    sheet = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0]
    text, edge = sheet.get_textpage(), picture.margins[0] * style.points_a_pixel
    boxes = np.array([text.get_rect(n) for n in range(text.count_rects())])
    assert edge <= boxes[:, 0].min() and boxes[:, 2].max() <= sheet.get_width() - edge


def test_labels_and_limits_do_not_outlive_their_axes(scene):
    scene = replace(scene, figure=FigureStyle(serif=True, xlabel="Age", xlim=(0, 1)))
    assert edits.show_features(scene, 0, 1).figure == scene.figure
    for other in (edits.show_features(scene, 1, 0), project(scene, "pca")):
        assert other.figure == FigureStyle(serif=True)


def test_a_file_with_an_impossible_style_is_refused(figure, tmp_path):
    figure(style=FigureStyle(size=(8, 6, "cm")))
    path = tmp_path / "a.blab"
    path.write_bytes(path.read_bytes().replace(b'"cm"', b'"km"'))
    with pytest.raises(FileError, match="unit"):
        load_document(path)


def test_lists_of_numbers_take_either_decimal_mark():
    assert parse_limits("-1.5,2") == parse_limits("−1,5 2") == parse_limits("-1,5; 2") == (-1.5, 2)
    assert parse_tick_step("0,5") == (0.5, 0.5) and parse_tick_step("1,0.5") == (1, 0.5)
    with pytest.raises(Refusal, match="two numbers"):
        parse_limits("1,5,2")
