"""Writes pages as PDF, SVG or PNG, and a stepwise run as GIF, MP4 or a PDF of many pages."""

import io
import math
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image

from algorithms.progress import checkpoint, without_progress
from gui.core.document import edits
from gui.core.document.scene import Scene
from gui.core.document.slide_image import SlideImage
from gui.core.io.disk import FileError, writing
from gui.core.pictures.page import Page, PageBuilder
from gui.core.pictures.page_layout import PageLayout, Part

from .pdf_images import write_with_images
from .render import render
from .styles import ANIMATIONS, MAX_PIXELS, MAX_UPDATES, MIN_PIXELS, STILLS, Style
from .video import GRADUAL_RATE, MAX_RATE, MIN_RATE, USUAL_RATE, how_to_get_mp4

_SECONDS_AT_THE_END = 2.4
_MOST_GIF_PIXELS = 600_000_000  # Pillow holds every frame until the end
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_one_at_a_time = threading.RLock()  # matplotlib's settings and fonts are shared


@contextmanager
def drawing() -> Iterator[None]:
    """Lock matplotlib, and use its default settings with embedded fonts and no text hinting."""
    with _one_at_a_time, matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({"pdf.fonttype": 42, "savefig.dpi": 300, "text.hinting": "none"})
        yield


def raster(page: Page | PageLayout, style: Style, pixels: int, alpha: bool = False) -> Image.Image:
    """Return the page as an image that is `pixels` wide. Without `alpha` it is always RGB."""
    style = style if alpha else replace(style, transparent=False)
    with drawing():
        figure = render(page, style)
        width, height = figure.get_size_inches()
        if not MIN_PIXELS <= pixels <= MAX_PIXELS:
            raise FileError(f"A picture must be {MIN_PIXELS} to {MAX_PIXELS:,} pixels wide.")
        if (tall := round(pixels * height / width)) > 2 * MAX_PIXELS:
            raise FileError(
                f"That picture would be {tall:,} pixels tall, and the limit is {2 * MAX_PIXELS:,}; "
                "choose fewer pixels."
            )
        figure.set_dpi((pixels + 1e-6) / width)
        canvas = FigureCanvasAgg(figure)
        canvas.draw()  # type: ignore[no-untyped-call]
        image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())  # type: ignore[no-untyped-call]
        image.info["dpi"] = figure.dpi, figure.dpi
        return image.convert("RGBA" if style.transparent else "RGB")


def write_figure(
    page: Page | PageLayout, style: Style, path: Path, pixels: int | None = None
) -> None:
    """Write the page as PDF, SVG or PNG, as the path's suffix says."""
    suffix = _suffix(path, STILLS.values())
    with writing(path) as stream:
        write_still(page, style, suffix, stream, pixels)
        checkpoint()


def write_still(
    page: Page | PageLayout, style: Style, suffix: str, stream: BinaryIO, pixels: int | None
) -> None:
    if suffix == ".png":
        image = raster(page, style, style.pixels if pixels is None else pixels, alpha=True)
        image.save(stream, "png", dpi=image.info["dpi"])
    elif suffix == ".pdf":
        write_pdf([page], style, stream)
    else:
        with drawing():
            render(page, style).savefig(text := io.StringIO(), format="svg")
        stream.write(_compact(text.getvalue()).encode())


def write_animation(
    scene: Scene, style: Style, path: Path, pixels: int, updates: int, rate: float | None = None
) -> int:
    """Write a training run as an animation, and return the number of updates left out.

    The frames are the start, at most `updates` updates, and the result, `rate` a second.
    """
    if not 1 <= updates <= MAX_UPDATES:
        raise FileError(f"An animation can show 1 to {MAX_UPDATES:,} updates, not {updates:,}.")
    builder = PageBuilder(style.width, style.height)
    result = builder.page(edits.go_to_step(scene, None), explained=style.explains)
    if (fitted := builder.analysis.fitted) is None:
        raise FileError(f"There is nothing to animate. {builder.analysis.problem}")
    if fitted.run is None:
        raise FileError(f"{fitted.core.title} does not train in steps, so it has no animation.")
    shown = min(updates, fitted.run.length)

    def pages() -> Iterator[Page]:
        for step in range(shown + 1):
            checkpoint(step / (shown + 2))
            with without_progress():
                page = builder.page(edits.go_to_step(scene, step), explained=style.explains)
            yield page
        yield result

    usual = GRADUAL_RATE if fitted.run.is_gradual else USUAL_RATE
    write_frames(pages(), shown + 2, style, path, pixels, usual if rate is None else rate)
    return fitted.run.length - shown


def write_frames(
    pages: Iterable[Page], count: int, style: Style, path: Path, pixels: int, rate: float
) -> None:
    """Write `count` pages as a GIF or an MP4 of `rate` frames a second, or as a PDF."""
    suffix = _suffix(path, ANIMATIONS.values())
    if not MIN_RATE <= rate <= MAX_RATE:
        raise FileError(
            f"An animation shows {MIN_RATE} to {MAX_RATE} frames a second, not {rate:g}."
        )
    if suffix == ".gif" and count * pixels**2 * style.height / style.width > _MOST_GIF_PIXELS:
        raise FileError("That GIF would be too large; choose fewer frames or pixels, or MP4.")
    if suffix == ".mp4" and (advice := how_to_get_mp4()):
        raise FileError(advice)
    with writing(path) as stream:
        if suffix == ".pdf":
            write_pdf(pages, style, stream)
        else:
            frames = (raster(page, style, pixels) for page in pages)
            (_write_gif if suffix == ".gif" else _write_mp4)(frames, 1 / rate, stream)


def _suffix(path: Path, known: Iterable[str]) -> str:
    if path.suffix.lower() not in known:
        raise FileError(f"Cannot write {path.name}: the name must end in {' or '.join(known)}.")
    return path.suffix.lower()


def _compact(svg: str) -> str:
    """Shrink an SVG by rounding coordinates and sharing each marker's style; neither shows."""

    def rounded(attribute: re.Match[str]) -> str:
        return re.sub(r"\s*\n\s*", " ", re.sub(r"(\.\d\d)\d+", r"\1", attribute[0]))

    svg = _NOT_XML.sub("", svg)  # matplotlib repeats each text in a comment
    svg = re.sub(r' [dxy]="[^"]*"', rounded, svg)
    # A marker's <use> differs from the one before it only in place, so the style moves to a group.
    run = re.compile(r'\s*<use xlink:href="#m\w+"[^>]*?( style="[^"]*")/>(?:\s*<use [^>]*?\1/>)*')
    return run.sub(lambda uses: f"<g{uses[1]}>{uses[0].replace(uses[1], '')}</g>", svg)


def write_pdf(pages: Iterable[Page | PageLayout], style: Style, stream: BinaryIO) -> None:
    images, drawn = list[tuple[int, Part]](), io.BytesIO()
    with drawing():
        with PdfPages(drawn) as pdf:
            for index, page in enumerate(pages):
                if isinstance(page, PageLayout):
                    found = [it for it in page.parts if isinstance(it.content, SlideImage)]
                    images += [(index, it) for it in found]
                    page = replace(page, parts=[it for it in page.parts if it not in found])
                pdf.savefig(render(page, style))
        if images:
            write_with_images(drawn.getvalue(), images, style.points_a_pixel, stream)
        else:
            stream.write(drawn.getbuffer())


def _write_gif(frames: Iterable[Image.Image], seconds: float, stream: BinaryIO) -> None:
    # An octree is quicker, but gives the pale tints of different classes one colour.
    first, *rest = (frame.quantize(method=Image.Quantize.MEDIANCUT) for frame in frames)
    durations = [1000 * seconds] * len(rest) + [1000 * max(seconds, _SECONDS_AT_THE_END)]
    first.save(stream, "gif", save_all=True, append_images=rest, duration=durations, loop=0)


def _write_mp4(frames: Iterable[Image.Image], seconds: float, stream: BinaryIO) -> None:
    import av

    repeats = math.ceil(10 * seconds)  # some players refuse fewer than ten frames a second
    rate = Fraction(repeats / seconds).limit_denominator(100)
    with av.open(stream, "w", format="mp4") as movie:
        video = movie.add_stream("libx264", rate=rate, options={"preset": "veryfast", "crf": "18"})
        for image in frames:
            if not (codec := video.codec_context).is_open:  # H.264 needs even sizes
                codec.width, codec.height = image.width // 2 * 2, image.height // 2 * 2
            frame = av.VideoFrame.from_image(image.crop((0, 0, codec.width, codec.height)))
            for _ in range(repeats):
                frame.pts = None
                movie.mux(video.encode(frame))
        movie.mux(video.encode())
