"""Exports, rendered by PDFium, resvg and Pillow, against the model."""

import xml.etree.ElementTree as ET
from dataclasses import replace

import av
import numpy as np
import pypdfium2
import pytest
from PIL import Image
from scipy import ndimage

from algorithms.regions.grid import Grid
from gui.core.analysis.examples import EXAMPLES
from gui.core.document import edits
from gui.core.io.disk import FileError
from gui.core.io.figures.export import write_animation, write_figure
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.page import PageBuilder, card_page
from tests.driver import dataset, only, scene_of
from tests.gui.core.io.figures.renderers import FORMATS, rendered
from tests.samples import overlapping

STYLE = STYLES["page"]


def page_of(scene, style=STYLE, **options):
    return PageBuilder(style.width, style.height).page(scene, **options)


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    ("classifier", "classes"), [("knn", 2), ("knn", 4), ("fisher", 4), ("perceptron", 2)]
)
def test_regions_and_points_are_where_the_model_has_them(
    qapp, tmp_path, suffix, classifier, classes
):
    X, y = overlapping(40, classes)
    scene = scene_of(dataset(X * 1.5, y), classifier)
    scene = replace(scene, panes=(replace(scene.pane, layers=only({"regions"})),))
    page, path = page_of(scene, titled=False), tmp_path / f"figure{suffix}"
    write_figure(page, STYLE, path, STYLE.width)
    frame, (left, top, _, _) = page.picture.frame, page.picture.margins
    height, width = int(frame.height), int(frame.width)
    image = rendered(path, STYLE.width)[top : top + height, left : left + width]

    model = scene.pane.new_model().fit(X * 1.5, y)
    expected = Grid.over(frame.extent, (height, width)).ask_everywhere(model)[::-1]
    covered = np.pad(np.zeros((height - 2, width - 2), bool), 1, constant_values=True)
    column, row = frame.to_pixels(X * 1.5).astype(int).clip(0, [width - 1, height - 1]).T
    covered[row, column] = True
    at_edge = ndimage.maximum_filter(expected, 5) != ndimage.minimum_filter(expected, 5)
    clear = ~ndimage.maximum_filter(covered, 25) & ~at_edge
    colours = np.array([STYLE.palette.region(c) for c in range(classes)])
    assert np.abs(image - colours[expected])[clear].max() <= 2
    marker_colours = np.array([STYLE.palette.rgb(c) for c in y])
    assert np.mean(np.abs(image[row, column] - marker_colours).max(axis=1) <= 2) > 0.85


def test_vector_figures_are_small_and_hold_no_raster(tmp_path):
    page = page_of(scene_of(dataset(*overlapping(2000))))
    for name in ("a.pdf", "a.svg"):
        write_figure(page, STYLE, tmp_path / name)
        assert (tmp_path / name).stat().st_size < 500_000
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert b"/Subtype /Image" not in pdf and b"/FontFile2" in pdf
    assert not [e for e in ET.parse(tmp_path / "a.svg").iter() if e.tag.endswith(("image", "text"))]


def test_users_text_stays_text(tmp_path):
    names = {
        "classes": ("$10%-$20%", "_hidden", "<5 yrs", "=1+1"),
        "features": (r"$\alpha$", "a--b & c"),
    }
    page = page_of(scene_of(dataset(*overlapping(20, 4), **names)))
    write_figure(page, STYLE, tmp_path / "a.pdf")
    text = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].get_textpage().get_text_bounded()
    assert all(name in text for group in names.values() for name in group)
    write_figure(page, STYLE, tmp_path / "a.svg")
    assert ET.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_control_character_in_a_name_leaves_the_svg_well_formed(tmp_path):
    page = page_of(scene_of(dataset(*overlapping(20), classes=("a\x01", "b\x1b-->"))))
    write_figure(page, STYLE, tmp_path / "a.svg")
    assert ET.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")


def test_styles(tmp_path):
    scene = scene_of(dataset(*overlapping(20)))
    write_figure(page_of(scene, STYLES["greyscale"]), STYLES["greyscale"], tmp_path / "grey.png")
    assert not np.ptp(rendered(tmp_path / "grey.png", 1890), axis=2).any()
    write_figure(page_of(scene, STYLES["slide"]), STYLES["slide"], tmp_path / "slide.png")
    assert Image.open(tmp_path / "slide.png").size == (1920, 1080)
    write_figure(page_of(scene, STYLES["column"]), STYLES["column"], tmp_path / "column.pdf")
    assert pypdfium2.PdfDocument(tmp_path / "column.pdf")[0].get_width() == pytest.approx(3.4 * 72)
    with pytest.raises(FileError, match="100 to 12,000 pixels"):
        write_figure(page_of(scene), STYLE, tmp_path / "huge.png", 10**6)
    tall = replace(STYLE, height=3 * STYLE.width)
    with pytest.raises(FileError, match="pixels tall, and the limit is 24,000"):
        write_figure(page_of(scene, tall), tall, tmp_path / "tall.png", 12_000)


def test_a_card_that_no_longer_applies_is_refused_by_name():
    with pytest.raises(ValueError, match="The vote"):
        card_page(scene_of(EXAMPLES["AND"](), "fisher"), "vote", 400)


def test_a_card_with_nothing_on_it_is_refused():
    with pytest.raises(ValueError, match="“Folding in” has nothing to draw"):
        card_page(scene_of(EXAMPLES["AND"]()), "fold in", 400, titled=False)


def test_animations(tmp_path):
    scene = edits.show_features(scene_of(EXAMPLES["AND"](), "perceptron"), 0, 1)
    for name in ("a.pdf", "a.gif", "a.mp4"):
        assert write_animation(scene, STYLES["slide"], tmp_path / name, 321, 3) == 15
    pages = [
        page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(tmp_path / "a.pdf")
    ]
    assert len(pages) == 5 and "update 2 of 18" in pages[2] and "Converged" in pages[4]
    assert Image.open(tmp_path / "a.gif").n_frames == 5
    with av.open(tmp_path / "a.mp4") as movie:
        assert (movie.streams.video[0].codec_context.width, movie.duration / 1e6) == (
            320,
            pytest.approx(4),
        )
    with pytest.raises(FileError, match="kNN does not train in steps"):
        write_animation(edits.choose_classifier(scene, "knn"), STYLE, tmp_path / "b.gif", 300, 3)
    assert not (tmp_path / "b.gif").exists()
