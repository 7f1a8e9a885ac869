"""A lecturer's own words, in which TeX between dollar signs is typeset by matplotlib.

The first formula loads matplotlib, so call `faults` off the GUI thread before showing a scene.
"""

import re
import threading
from dataclasses import replace
from functools import lru_cache

import numpy as np

from gui.core.document.scene import Scene

from .direction import with_levels
from .text import Formula, Item, Rich, Run

# As in Pandoc: no space inside either sign and no digit after, so that "$5 or $10" is no formula.
_FORMULA = re.compile(r"(?<!\\)\$\$?([^\s$](?:[^$]*[^\s\\$])?)\$\$?(?!\d)")
_BRACKETED = re.compile(r"\\[(\[]\s*(.+?)\s*\\[)\]]")  # LaTeX's other way to mark one
_REWRITES = {  # common TeX that matplotlib spells otherwise
    r"\\([lg]e)(?![a-z])": r"\\\1q",
    r"\\[lr]([Vv]ert)": r"\\\1",
    r"\\bm(?![a-z])": r"\\boldsymbol",
    r"\\[Bb]igg?[lr]?(?![a-z])": "",
    r"\\operatorname\*": r"\\operatorname",
    r"\\arg(min|max)": r"\\operatorname{arg\1}",
    r"\\tfrac": r"\\frac",
    r"\\frac *(\d) *(\w)": r"\\frac{\1}{\2}",
    r"(?<!\\)%": r"\\%",
}
_EM = 100  # the size at which curves are flattened
_parsing = threading.Lock()  # matplotlib has one parser


def written(line: str, bold: bool = False) -> Rich:
    """A formula that cannot be set stays as it was typed."""
    items: list[Item] = []
    for index, part in enumerate(_parts(line)):
        found = _formula(part) if index % 2 else None
        if isinstance(found, Formula):
            items.append(found)
        elif part:
            text = f"${part}$" if found else part.replace("\\$", "$")
            items.append(Run(text, bold=bold))
    return with_levels(tuple(items))


def faults(*scenes: Scene) -> list[str]:
    """Sets every formula in their words, and has a sentence for each that cannot be set."""
    lines = (line for it in scenes for line in (it.slide.title, *it.slide.caption.splitlines()))
    return faults_in(*lines, *(it.text for scene in scenes for it in scene.annotations))


def faults_in(*lines: str) -> list[str]:
    """Sets every formula in the lines, and has a sentence for each that cannot be set."""
    found = (_formula(source) for line in lines for source in _parts(line)[1::2])
    return [fault for fault in found if isinstance(fault, str)]


def in_serif(formula: Formula) -> Formula:
    """Return the formula set in Computer Modern, as LaTeX would."""
    found = _formula(formula.source, "cm")
    if isinstance(found, str):
        return formula
    return replace(found, colour=formula.colour, scale=formula.scale, level=formula.level)


def _parts(line: str) -> list[str]:
    """Words and formulas in turn."""
    return _FORMULA.split(_BRACKETED.sub(r"$\1$", line))


@lru_cache(maxsize=4096)
def _formula(source: str, face: str = "dejavusans") -> Formula | str:
    from matplotlib.font_manager import FontProperties
    from matplotlib.path import Path
    from matplotlib.textpath import text_to_path

    tex = f"${source}$"
    for pattern, replacement in _REWRITES.items():
        tex = re.sub(pattern, replacement, tex)
    font = FontProperties(family="DejaVu Sans", size=_EM, math_fontfamily=face)
    try:
        with _parsing:
            width, height, below = text_to_path.get_text_width_height_descent(tex, font, True)
            corners, codes = text_to_path.get_text_path(font, tex, ismath=True)
    except (ValueError, RecursionError) as error:
        cause = re.search(r"Exception: (.+?)(, found|\s+\(at char)", str(error))
        return f"${source}$ stays as typed. {cause[1] if cause else 'It cannot be read'}."
    rings = Path(corners, codes).to_polygons() if len(corners) else []
    overhang = -min((np.min(ring, axis=0)[0] for ring in rings), default=0)  # as of an italic J
    shift = np.array([max(overhang, 0), 0])
    outlines = tuple((ring + shift) * [1 / _EM, -1 / _EM] for ring in rings)
    return Formula(source, outlines, (width + shift[0]) / _EM, (height - below) / _EM, below / _EM)
