"""The lessons that come with the app."""

from pathlib import Path

FOLDER = Path(__file__).parents[3] / "resources/lessons"


def lessons() -> dict[str, Path]:
    """Return the lessons' files by title, in order. A file's name is its number and its title."""
    return {path.stem[3:]: path for path in sorted(FOLDER.glob("*.blab"))}
