"""Writes a scene at several values of a setting, as small multiples or as an animation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from algorithms.errors import Refusal
from algorithms.progress import checkpoint, without_progress
from gui.core.document.edits import only_active_pane
from gui.core.document.scene import Scene
from gui.core.pictures.page import Page, PageBuilder, grid_of, title_height, typed_title
from gui.core.pictures.picture import BARE_MARGIN
from gui.core.pictures.series import Series, read_sweep, scores_line
from gui.core.pictures.styling import margins_of

from .styles import Style
from .video import USUAL_RATE

USUAL_TILES, MOST_TILES, USUAL_FRAMES = 4, 16, 36
_SMALLEST_TILE = 130, 120
_TALLEST_TILE = 1.25  # of its width


@dataclass(frozen=True)
class SweepRequest:
    """A sweep as it was typed, such as "k=1,5,25". The methods are slow."""

    text: str
    is_animated: bool = False
    rate: float = USUAL_RATE

    def page(self, scene: Scene, style: Style, titled: bool) -> Page:
        """Return the small multiples, or an animation's first frame."""
        if self.is_animated:
            return next(_frames(self._series(scene), style, titled))
        return small_multiples(self._series(only_active_pane(scene)), style, titled)

    def write(self, scene: Scene, style: Style, titled: bool, path: Path, pixels: int) -> None:
        from .export import write_figure, write_frames  # matplotlib is slow to load

        if self.is_animated:
            series = self._series(scene)
            frames = _frames(series, style, titled)
            write_frames(frames, len(series.scenes), style, path, pixels, self.rate)
        else:
            write_figure(self.page(scene, style, titled), style, path, pixels)

    def _series(self, scene: Scene) -> Series:
        most = USUAL_FRAMES if self.is_animated else USUAL_TILES
        setting, values = read_sweep(scene, self.text, most)
        return setting.series(scene, values)


def small_multiples(series: Series, style: Style, titled: bool) -> Page:
    """Return a grid of the scenes, which share axes and a legend. Each has its label."""
    from .legends import with_room_for_legend  # matplotlib is slow to load

    if (count := len(series.scenes)) > MOST_TILES:
        raise Refusal(f"A figure holds {MOST_TILES} values at most, not {count}; animate more.")
    make = partial(_tiled, series, style, titled, [PageBuilder(0, 0)])
    return with_room_for_legend(make, style, series.scenes[0].figure.legend)


def _tiled(
    series: Series,
    style: Style,
    titled: bool,
    builders: list[PageBuilder],
    legend_height: float,
    sharpness: float,
) -> Page:
    """Return the grid. `builders` grows to one for each tile, which keeps that tile's fit."""
    count, figure = len(series.scenes), series.scenes[0].figure
    columns, rows = grid_of(count, style.width, style.height)
    if count == 3 and style.width >= 4 * _SMALLEST_TILE[0]:  # a row, rather than a hole
        columns, rows = 3, 1
    heading, titled = typed_title(figure, style.width), titled and figure.titled
    left, top, right, bottom = margins_of(figure)
    inner_left, inner_bottom = min(left, BARE_MARGIN), min(bottom, BARE_MARGIN)
    width = (style.width - left + inner_left) / columns
    room = style.height - legend_height - title_height(len(heading)) - bottom + inner_bottom
    height = room / rows if style.is_exact else min(room / rows, _TALLEST_TILE * width)
    if width < _SMALLEST_TILE[0] or height < _SMALLEST_TILE[1]:
        raise Refusal(
            f"{count} pictures are too many for this size; choose fewer, or a larger one."
        )
    height += bottom - inner_bottom - title_height(2 if titled else 1)
    tiles = list[Page]()
    for index, (label, scene) in enumerate(_in_turn(series)):
        if index == len(builders):
            builders.append(builders[-1].forked())
        builder = builders[index]
        builder.size, builder.sharpness = (width + left - inner_left, height), sharpness
        with without_progress():
            page = builder.page(replace(scene, figure=replace(figure, title="")), titled=False)
        _require_model(builder, label)
        assert page.picture
        is_first, is_low = index % columns == 0, index >= (rows - 1) * columns
        margins = left if is_first else inner_left, top, right, bottom if is_low else inner_bottom
        has_legend = index == 0 or figure.legend in ("auto", "below")
        legend = page.picture.legend if has_legend else ()
        words = f"{label}\n{scores_line(builder.analysis)}" if titled else label
        picture = replace(page.picture, margins=margins, legend=legend)
        tiles.append(replace(page, title=words, picture=picture))
    return Page("", None, tiles=tiles, columns=columns, heading=heading, style=figure)


def _frames(series: Series, style: Style, titled: bool) -> Iterator[Page]:
    builder = PageBuilder(style.width, style.height)
    for label, scene in _in_turn(series):
        # A typed title takes the place of ours, but the value still needs its line.
        heading = typed_title(scene.figure, style.width)
        builder.size = style.width, style.height - title_height(len(heading))
        with without_progress():
            page = builder.page(replace(scene, figure=replace(scene.figure, title="", titled=True)))
        page = replace(page, heading=heading)
        titled = titled and scene.figure.titled and not heading
        _require_model(builder, label)
        if not page.tiles and not (titled and label in page.title):
            scores = scores_line(builder.analysis) if titled else ""
            page = replace(page, title=" · ".join(filter(None, (label, scores))))
        yield page


def _in_turn(series: Series) -> Iterator[tuple[str, Scene]]:
    for index, pair in enumerate(zip(series.labels, series.scenes, strict=True)):
        checkpoint(index / len(series.scenes))
        yield pair


def _require_model(builder: PageBuilder, label: str) -> None:
    if builder.analysis.result is None:
        raise Refusal(f"There is no model at {label}. {builder.analysis.problem}")
