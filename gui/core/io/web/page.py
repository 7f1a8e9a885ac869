"""Writes scenes as one web page, with their reveals and a slider each."""

import json
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from algorithms.progress import checkpoint, without_progress
from gui.core.document import edits
from gui.core.document.document import Document, with_words_so_far
from gui.core.document.scene import Scene
from gui.core.io.disk import writing
from gui.core.io.figures.slides import click_pages, lay_out_slide, with_notes
from gui.core.io.figures.styles import Style
from gui.core.pictures.clicks import clicks_of
from gui.core.pictures.page import PageBuilder
from gui.core.pictures.series import Series, main_setting, read_sweep

from .parts import Store

_FOLDER = Path(__file__).parents[4] / "resources/web"
_BYTES_A_LESSON, _LEAST_A_SCENE, _MOST_A_SCENE = 2_200_000, 200_000, 450_000
_FEWEST_POSITIONS, _MOST_VALUES, _MOST_STEPS = 3, 12, 25


def write_web_page(
    scenes: Sequence[Scene], style: Style, path: Path, sweep: str = "", notes: bool = False
) -> None:
    """Write scenes, each followed by its reveals as in a document.

    A `sweep`, such as "k=1,5,25", replaces the slider that a scene would get.
    """
    store, pages = Store(style), list[dict[str, Any]]()
    scenes = edits.set_slide(scenes[0], is_reveal=False), *scenes[1:]
    scenes = [_pointing_to_the_app(scene) for scene in scenes]
    groups = Document(tuple(scenes)).groups
    sliders = sum(scenes[group.start].slide.layout == "canvas" for group in groups)
    share = min(max(_BYTES_A_LESSON // max(sliders, 1), _LEAST_A_SCENE), _MOST_A_SCENE)
    for index, group in enumerate(groups):
        checkpoint(index / len(groups))
        builder, before, states = PageBuilder(0, 0), store.size, scenes[group.start : group.stop]
        scene = with_words_so_far(states)
        with without_progress():
            layouts = click_pages(states, style, builder)
            if notes:  # after the last click, as they may hold the answer
                layouts[-1] = with_notes(layouts[-1], scene.slide.notes, style)
            made = [store.page(layout, scene.dataset.classes) for layout in layouts]
        pictures = {(it.state, it.phase) for it in clicks_of(states) if it.phase != "playing"}
        pages += [{"scene": index + 1, "frames": [parts], "home": 0} for parts in made]
        if scene.slide.layout != "canvas":
            continue
        room = share * len(pictures) // max(store.size - before, 1)
        with without_progress():
            shown = edits.go_to_step(scene, None) if scene.slide.reveal == "run" else scene
            if (series := _series(shown, builder, sweep, room)) is None:
                continue
        frames = []
        for at, (label, other) in enumerate(zip(series.labels, series.scenes, strict=True)):
            checkpoint((index + at / len(series.scenes)) / len(groups))
            is_home = at == series.home
            with without_progress():
                frames.append(made[-1] if is_home else _frame(other, label, builder, store))
        after_title = 1 if scene.slide.title else 0
        if all(part in made[-1] for parts in frames for part in parts[after_title:]):
            continue  # the setting changes nothing but the title
        pages[-1] |= {"frames": frames, "labels": series.labels, "home": series.home}
        pages[-1]["hasWords"] = bool(scene.slide.title or scene.slide.caption.strip())
    data = {"pages": pages, "strings": list(store.strings), "shape": style.width / style.height}
    with writing(path) as stream:
        stream.write(_html(path.stem, data).encode(errors="replace"))


def _pointing_to_the_app(scene: Scene) -> Scene:
    """Return the scene with its things to try marked as the app's, since a page has no tools."""
    caption = re.sub(r"(?m)^Try:", "Try in Boundary Lab:", scene.slide.caption)
    return edits.set_slide(scene, caption=caption)


def _series(scene: Scene, builder: PageBuilder, sweep: str, room: int) -> Series | None:
    """Return the positions of the scene's slider, of which about `room` fit in its share."""
    if sweep:
        setting, values = read_sweep(scene, sweep, _MOST_VALUES)
        return setting.around(scene, values)
    if (main := main_setting(builder.quick_analysis(scene))) is None:
        return None
    most = _MOST_STEPS if main.name == "step" else _MOST_VALUES
    return main.around(scene, main.some(max(min(room, most), _FEWEST_POSITIONS)))


def _frame(scene: Scene, label: str, builder: PageBuilder, store: Store) -> list[dict[str, Any]]:
    """Return the scene at another position. Its title and caption are not about that one."""
    scene = edits.set_slide(scene, reveal="nothing")
    scene = edits.set_slide(scene, title=label) if scene.slide.title else scene
    return store.page(lay_out_slide(scene, "", store.style, builder, 0), scene.dataset.classes)


def _html(title: str, data: dict[str, Any]) -> str:
    page, style, script = (
        (_FOLDER / f"lesson.{suffix}").read_text("utf-8") for suffix in ("html", "css", "js")
    )
    # Without a "<", nothing in the data can end its element.
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
    return Template(page).substitute(title=escape(title), style=style, script=script, data=text)
