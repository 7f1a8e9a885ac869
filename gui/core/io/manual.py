"""The manual's pages and sections, a search of them, and the section that defines each card.

A link is a page's path from the manual's folder, perhaps with an anchor: `using.md#drawing`.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from gui.core.shortcuts import with_own_keys

FOLDER = Path(__file__).parents[3] / "docs"
FIRST_PAGE = "start.md"
_ORDER = "start using instruments features lecturing datasets files figures scripting definitions"
_CODE = re.compile(r"(?ms)(^```.*?^```|`[^`\n]+`)")
_HEADING = re.compile(r"(?ms)^```.*?^```|^(#+) ([^\n]+)")  # in code, # starts a comment

_CARDS_BY_SECTION = {
    "definitions.md#knn": "vote",
    "definitions.md#perceptron": "update, vector sum, neuron, weights, weight space, bound",
    "definitions.md#linear-classifiers": "equation, geometry, by hand, all weights, lifted",
    "definitions.md#logistic-regression-svm-trees-and-naive-bayes": "sigmoid",
    "definitions.md#the-svms-margin": "margin, kernel sum",
    "definitions.md#gradient-descent": "gradient step, loss contours, loss curve, margin loss",
    "definitions.md#trees-forests-and-adaboost": (
        "tree diagram, split, path, round, resample, tree vote, trees"
    ),
    "definitions.md#the-neural-network": "network, network loss, epoch, forward pass, hidden layer",
    "definitions.md#fisher": "criterion, histograms, matrices",
    "definitions.md#bayes-rule": "bayes, gaussians",
    "definitions.md#curve-fitting": "polynomial, coefficients",
    "definitions.md#scores-and-thresholds": "roc, precision recall, confusion",
    "definitions.md#separability": "every pair, proof, all verdicts, labellings, cover",
    "definitions.md#projections": "pca steps, pca numbers",
    "instruments.md#explain": "distances, step, errors",
    "instruments.md#errors": "curve, held out",
    "instruments.md#threshold": "costs",
    "features.md#the-view-and-what-is-fitted": "slice",
    "using.md#data-from-a-file": "models",
    "features.md#panels": (
        "image, neighbour images, component images, pairs, three, components, curse, contrast"
    ),
    "features.md#the-svd-panel": "reconstruction, factors, terms, scree, guarantees, fold in",
    "using.md#your-own-classifier": "code",
    "using.md#comparing": "disagreement",
}
CARD_LINKS = {card: link for link, cards in _CARDS_BY_SECTION.items() for card in cards.split(", ")}


@dataclass(frozen=True)
class Section:
    page: str
    level: int  # 1 for the page's own title
    title: str
    text: str

    @property
    def link(self) -> str:
        return f"{self.page}#{anchor(self.title)}"


def pages() -> list[str]:
    """Return the pages for users in their order, and then any others."""
    first = [f"{name}.md" for name in _ORDER.split()]
    return first + sorted({path.name for path in FOLDER.glob("*.md")} - set(first))


def markdown(page: str) -> str:
    """Return a page's text, with the keys of the user's system."""
    parts = _CODE.split((FOLDER / page).read_text("utf-8"))
    parts[::2] = map(with_own_keys, parts[::2])
    return "".join(parts)


def anchor(title: str) -> str:
    """Return a heading's anchor, by GitHub's rule."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def sections(page: str) -> list[Section]:
    text = markdown(page)
    headings = [it for it in _HEADING.finditer(text) if it[1]]
    ends = [*(it.start() for it in headings[1:]), len(text)]
    return [
        Section(page, len(it[1]), _words(it[2]), _words(text[it.end() : end]))
        for it, end in zip(headings, ends, strict=True)
    ]


def _words(markup: str) -> str:
    return " ".join(re.sub(r"\]\([^)]*\)|\*\*|[`\[]", "", markup).split())


def search(among: list[Section], query: str) -> list[Section]:
    """Return the sections that hold every word: first those named so, then by the most uses."""
    words = query.lower().split()

    def rank(section: Section) -> tuple[bool, int, int]:
        return (
            section.page.removesuffix(".md") in _ORDER.split(),
            sum(word in section.title.lower() for word in words),
            sum(section.text.lower().count(word) for word in words),
        )

    found = (it for it in among if all(word in f"{it.title} {it.text}".lower() for word in words))
    return sorted(found, key=rank, reverse=True)
