"""A lecturer's own words, in which TeX between dollar signs is typeset by matplotlib.

The first formula loads matplotlib, so call `faults` off the GUI thread before showing a scene.
"""

import re
import threading
from dataclasses import replace
from functools import lru_cache, partial
from itertools import filterfalse

import numpy as np

from gui.core.document.scene import Scene

from .direction import with_levels
from .matrices import TexError, composed
from .text import BULLETS, Formula, Item, Rich, Run

# As in Pandoc: no space inside either sign and no digit after, so that "$5 or $10" is no formula.
_FORMULA = re.compile(r"(?<!\\)\$\$?([^\s$](?:[^$]*[^\s\\$])?)\$\$?(?!\d)")
_BRACKETED = re.compile(r"\\[(\[]\s*(.+?)\s*\\[)\]]")  # LaTeX's other way to mark one
_DISPLAYED = re.compile(r"\s*(?:\$\$([^$]+)\$\$|\\\[((?:(?!\\\]).)+)\\\])\s*")
_DISPLAYED_LINES = re.compile(r"^ *(\$\$[^$]+\$\$|\\\[[^$]+?\\\]) *$", re.MULTILINE)
_CODE = re.compile(r"^ *(```\w* *\n(?s:.*?)\n *```) *$", re.MULTILINE)
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)(.+?)(?<=\S)\*\*(?!\*)")  # but not 2**3 or 4**5
_BULLET = re.compile(r"(\s*)- +")
_SMALL_OR_FRACTION = re.compile(r"[_^]\{(?:[^{}]|\{[^{}]*\})*\}|(\\frac)(?![a-z])")
_TEXT_OR_SIGN = re.compile(r"\\text\{[^}]*\}|(?<=[^\\],) *([-+])")  # a sign after a comma
_REWRITES = {  # common TeX that matplotlib spells otherwise
    r"\\([lg]e)(?![a-z])": r"\\\1q",
    r"\\[lr]([Vv]ert)": r"\\\1",
    r"\\bm(?![a-z])": r"\\boldsymbol",
    r"\\[Bb]igg?[lr]?(?![a-z])": "",
    r"\\operatorname\*": r"\\operatorname",
    r"\\arg(min|max)": r"\\operatorname{arg\1}",
    r"\\(display|text)style|\\limits": "",
    r"\\(mathbf|mathcal|mathbb|boldsymbol) +(\w|\\[A-Za-z]+)": r"\\\1{\2}",
    r"\\tfrac": r"\\frac",
    r"\\frac *(\d) *(\w)": r"\\frac{\1}{\2}",
    r"(?<!\\)%": r"\\%",
}
_EM = 100  # the size at which curves are flattened
_parsing = threading.Lock()  # matplotlib has one parser


def written(line: str, bold: bool = False) -> Rich:
    """Return words with formulas and **bold**. A formula that cannot be set stays as typed."""
    parts = _parts(line)
    # Bold may span formulas, so it is looked for with a line break in the place of each.
    stretches = _BOLD.split("\r".join(it.replace("\r", " ") for it in parts[::2]))
    sources, items = iter(parts[1::2]), list[Item]()
    for at, stretch in enumerate(stretches):
        for part in filter(None, re.split("(\r)", stretch)):
            found: Item | str = Run(part.replace("\\$", "$"), bold=bold or at % 2 == 1)
            if part == "\r":
                found = _formula(source := next(sources))
            items.append(Run(f"${source}$", bold=bold) if isinstance(found, str) else found)
    return with_levels(tuple(items))


def lines_of(caption: str) -> list[str]:
    """Return the lines that say something. A displayed formula is one, and so is a code block."""
    lines = []
    for at, part in enumerate(_CODE.split(caption)):
        if at % 2:
            lines.append(part)
        else:
            joined = _DISPLAYED_LINES.sub(lambda found: " ".join(found[1].split()), part)
            lines += [line.rstrip() for line in joined.splitlines() if line.strip()]
    return lines


def paragraph(line: str) -> Rich:
    """Return a line of a caption: code, a displayed formula, an item of a list, or words."""
    if _CODE.fullmatch(line):
        return (Run("\n".join(line.expandtabs(4).split("\n")[1:-1]), is_code=True),)
    if (source := _displayed(line)) is not None:
        found = _formula(source, is_displayed=True)
        return (found if isinstance(found, Formula) else Run(line.strip()),)
    if bullet := _BULLET.match(line):
        words = written(line[bullet.end() :])
        level = min((it.level for it in words if isinstance(it, Run)), default=0)
        return Run(BULLETS[bool(bullet[1])], "accent", bold=True, level=level), *words
    return written(line.strip())


def faults(*scenes: Scene) -> list[str]:
    """Return a sentence for each formula in the scenes' words that cannot be typeset."""
    lines = (line for it in scenes for line in (it.slide.title, *lines_of(it.slide.caption)))
    return faults_in(*lines, *(it.text for scene in scenes for it in scene.annotations))


def faults_in(*lines: str) -> list[str]:
    """Return a sentence for each formula in the lines that cannot be typeset."""
    found: list[Formula | str] = []
    for line in filterfalse(_CODE.fullmatch, lines):
        if (source := _displayed(line)) is None:
            found += map(_formula, _parts(line)[1::2])
        else:
            found.append(_formula(source, is_displayed=True))
    return [fault for fault in found if isinstance(fault, str)]


def in_serif(formula: Formula) -> Formula:
    """Return the formula set in Computer Modern, as LaTeX would."""
    found = _formula(formula.source, "cm", formula.is_displayed)
    if isinstance(found, str):
        return formula
    return replace(found, colour=formula.colour, scale=formula.scale, level=formula.level)


def _parts(line: str) -> list[str]:
    """Split a line into words and formulas, which alternate."""
    return _FORMULA.split(_BRACKETED.sub(r"$\1$", line))


def _displayed(line: str) -> str | None:
    found = _DISPLAYED.fullmatch(line)
    return (found[1] or found[2]).strip() if found else None


@lru_cache(maxsize=4096)
def _formula(source: str, face: str = "dejavusans", is_displayed: bool = False) -> Formula | str:
    # In (1, -1), matplotlib would space the minus as if it subtracted.
    tex = _TEXT_OR_SIGN.sub(lambda found: f"{{{found[1]}}}" if found[1] else found[0], source)
    if is_displayed:  # fractions are full size, except in exponents and subscripts
        tex = _SMALL_OR_FRACTION.sub(lambda found: r"\dfrac" if found[1] else found[0], tex)
    for pattern, replacement in _REWRITES.items():
        tex = re.sub(pattern, replacement, tex)
    try:
        found = composed(tex, partial(_mathtext, face=face))
    except TexError as error:
        return f"${source}$ stays as typed. {error}."
    except (ValueError, RecursionError) as error:
        cause = re.search(r"Exception: (.+?)(, found|\s+\(at char)", str(error))
        return f"${source}$ stays as typed. {cause[1] if cause else 'It cannot be read'}."
    return replace(found, source=source, is_displayed=is_displayed)


def _mathtext(source: str, face: str) -> Formula:
    from matplotlib.font_manager import FontProperties
    from matplotlib.path import Path
    from matplotlib.textpath import text_to_path

    tex = f"${source} $"
    font = FontProperties(family="DejaVu Sans", size=_EM, math_fontfamily=face)
    with _parsing:
        width, height, below = text_to_path.get_text_width_height_descent(tex, font, True)
        corners, codes = text_to_path.get_text_path(font, tex, ismath=True)
    rings = Path(corners, codes).to_polygons() if len(corners) else []
    overhang = -min((np.min(ring, axis=0)[0] for ring in rings), default=0)  # as of an italic J
    shift = np.array([max(overhang, 0), 0])
    outlines = tuple((ring + shift) * [1 / _EM, -1 / _EM] for ring in rings)
    return Formula(source, outlines, (width + shift[0]) / _EM, (height - below) / _EM, below / _EM)
