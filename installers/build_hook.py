"""Builds the package `boundarylab`, with `gui` and `algorithms` nested inside it.

The source imports the two by their plain names, as editors, mypy and `python main.py` need. The
wheel holds copies in which `from gui… import` has become `from boundarylab.gui… import`.
"""

import ast
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

TOP_FILES = {"installers/boundarylab/__init__.py": "__init__.py", "main.py": "__main__.py"}
PACKAGES = ("gui", "algorithms")
MODULE = rf"(?:{'|'.join(PACKAGES)})(?:[.:][\w.:]*)?"


class NestingHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        root, files = Path(self.root), dict(TOP_FILES)
        self.copies = TemporaryDirectory()
        if version == "editable":  # the clone itself is then importable
            for source, target in files.items():
                build_data["force_include_editable"][str(root / source)] = f"boundarylab/{target}"
            return
        for package in PACKAGES:
            for path in (root / package).rglob("*.py"):
                source = path.relative_to(root).as_posix()
                files[source] = source
        for source, target in files.items():
            copy = Path(self.copies.name, target)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(nested((root / source).read_text("utf-8"), source), "utf-8")
        build_data["force_include"][self.copies.name] = "boundarylab"

    def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
        self.copies.cleanup()


def nested(code: str, file: str) -> str:
    """Return the code with its imports rewritten. An import that would be missed is an error."""
    code = re.sub(rf"(?m)^( *from )(?={MODULE} import )", r"\1boundarylab.", code)
    for node in ast.walk(ast.parse(code, file)):
        match node:
            case ast.Import(names=aliases):
                names = [alias.name for alias in aliases]
            # A string counts too, since import_module and the like take one.
            case ast.ImportFrom(module=str(name), level=0) | ast.Constant(value=str(name)):
                names = [name]
            case _:
                continue
        if any(re.fullmatch(MODULE, name) for name in names):
            raise ValueError(
                f"{file}, line {node.lineno} names a module in a way that would fail once "
                "installed. Write `from gui.module import name` on a line of its own."
            )
    return code
