"""The canvas and the cards' plots as pyqtgraph scenes."""

import gc
import math
import threading

import numpy as np
import pyqtgraph as pg
import pytest

from gui.canvas.items import MarkItem
from gui.canvas.views import PictureView
from gui.core.pictures.palette import LIGHT
from gui.core.pictures.picture import Label, Markers
from gui.worker import Worker
from tests.driver import MIDDLE, dataset, pixels_of, scene_of, wait_until
from tests.samples import overlapping

PAIR = dataset([[-2, 0], [2, 0]], [0, 1])  # the boundary is x = 0


def items_of(view):
    return [item for item in view.plot.view_box.childGroup.childItems() if item.isVisible()]


def assert_pair_painted_in(frame, plot):
    pixels = pixels_of(plot)

    def colour_at(x, y):
        column, row = (frame.to_pixels(np.array([x, y])) * frame.pixel_ratio).astype(int)
        return tuple(pixels[row, column])

    assert [colour_at(x, 0) for x in (-2, 2)] == [LIGHT.rgb(0), LIGHT.rgb(1)]
    assert [colour_at(x, -1) for x in (-0.1, 0.1)] == [LIGHT.region(0), LIGHT.region(1)]


@pytest.fixture
def held_analysis(user):
    """The pair on the canvas, with every later job kept waiting until the test ends."""
    user.load(scene_of(PAIR))
    release, submit = threading.Event(), Worker.submit

    def submit_held(worker, job):
        def held():
            release.wait(30)
            yield from job()

        submit(worker, held)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Worker, "submit", submit_held)
        yield user.session.analysis
    release.set()
    user.settle()


def test_the_view_box_holds_the_view_and_the_axes_follow(user):
    user.load(scene_of(dataset(*overlapping(40)), "fisher"))
    user.wheel((1, 1), 2)
    user.drag((0, 0), (1, 0.5), MIDDLE)
    assert user.canvas.picture.frame == user.session.frame
    views = [view for view in user.window.findChildren(PictureView) if view.isVisible()]
    assert len(views) > 1  # a card's plot too
    for view in views:
        box, (x0, x1, y0, y1) = view.plot.view_box, view.picture.frame.extent
        assert isinstance(box, pg.ViewBox) and box.menu is None
        assert box.viewRange() == [[x0, x1], [y0, y1]] == [axis.range for axis in view.axes]
        assert all(axis.linkedView() is box for axis in view.axes)


def test_regions_and_marks_are_items_of_the_view_box(user):
    user.load(scene_of(PAIR))
    (image,) = (item for item in items_of(user.canvas) if isinstance(item, pg.ImageItem))
    x0, x1, y0, y1 = user.session.frame.extent
    covered = image.mapRectToView(image.boundingRect())
    assert covered.getCoords() == pytest.approx((x0, y0, x1, y1))
    (shown,) = (item.elements for item in items_of(user.canvas) if isinstance(item, MarkItem))
    marks = [mark for mark in user.canvas.picture.marks if isinstance(mark, Markers)]
    assert marks and all(mark in shown for mark in marks)


def test_the_items_move_with_the_view_box_alone(user):
    user.load(scene_of(PAIR))
    box, before = user.canvas.plot.view_box, user.session.frame
    box.translateBy(x=1.5, y=-1)
    assert box.frame.extent == pytest.approx(np.add(before.extent, [1.5, 1.5, -1, -1]))
    assert_pair_painted_in(box.frame, user.canvas.plot)


@pytest.mark.parametrize("gesture", ["pan", "zoom"])
def test_the_picture_moves_before_the_next_analysis(user, held_analysis, gesture):
    before = user.session.frame
    if gesture == "pan":
        user.press((0, 0), MIDDLE)
        user.move((1.5, 1))
        user.release((0, 0))
    else:
        user.wheel((3, 1), 2)
    wait_until(lambda: user.canvas.picture.frame != before, 10)
    assert user.session.frame != before and user.session.analysis is held_analysis
    assert_pair_painted_in(user.session.frame, user.canvas.plot)


def test_frames_reuse_the_items_and_leave_no_cycles(user):
    user.load(scene_of(dataset(*overlapping(40)), "fisher"))
    canvas, pictures = user.canvas, [user.canvas.picture]
    user.wheel((1, 1), 1)
    user.settle()
    pictures.append(canvas.picture)
    items = canvas.plot.scene().items()
    gc.collect()
    for picture in pictures * 10:
        canvas.show_picture(picture)
        canvas.grab()
    assert gc.collect() == 0
    assert set(canvas.plot.scene().items()) == set(items)


def test_a_dragged_label_keeps_its_side_and_moves_off_the_points_at_the_end(user, monkeypatch):
    def offsets():
        user.canvas.grab()
        (item,) = (it for it in items_of(user.canvas) if isinstance(it, MarkItem))
        return [it.offset for it in item.elements if isinstance(it, Label)][:2]  # of the means

    monkeypatch.setattr("gui.canvas.views._LABEL_PACE", math.inf)
    user.load(scene_of(dataset([[-2, 0], [-2, 0], [2, 0], [2, 1]], [0, 0, 1, 1]), "nearest-mean"))
    before = offsets()
    user.press((2, 1))
    user.move((-1.6, 0.3))  # under the first mean's label
    user.settle()
    assert offsets() == before
    user.release((-1.6, 0.3))
    user.settle()
    assert offsets() != before


def test_quick_canvases_are_redrawn_together(user, monkeypatch):
    monkeypatch.setattr("gui.pane_analyser._QUICK", 10)
    monkeypatch.setattr("gui.canvas.canvas._ONE_FRAME", 10_000)
    user.load(scene_of(PAIR, "fisher"))
    user.window.commands["compare"].trigger()
    user.settle()
    were_ready, show = [], PictureView.show_picture

    def noting(view, *arguments):
        if view in user.window.stage.canvases:
            were_ready.append(user.session.up_to_date)
        show(view, *arguments)

    user.press((2, 0))
    user.settle()
    monkeypatch.setattr(PictureView, "show_picture", noting)
    user.move((2, 2))
    user.settle()
    assert len(were_ready) >= 2 and all(were_ready)
