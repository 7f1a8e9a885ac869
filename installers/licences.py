"""Gathers the licence of everything in a package into one folder."""

import re
import shutil
from importlib import metadata
from pathlib import Path

GNU = Path("/usr/share/common-licenses")  # PySide's wheels lack the texts of their own licence
_NOTICE = """\
Boundary Lab is under the MIT licence. It comes with Python and other libraries, each under its own
licence. The folders here hold those licences, and are named for each library and its version.

Qt and Qt for Python (PySide6 and Shiboken6) are copyright The Qt Company Ltd. and others. They are
used under the GNU Lesser General Public License, version 3: see LGPL-3.txt and GPL-3.txt. GEOS, in
Shapely, and on Linux GLib and libiconv, are used under version 2.1: see LGPL-2.1.txt.
Portions are copyright The FreeType Project, under the FreeType License: see Pillow's folder.

The LGPL libraries are unmodified, and are separate files that you may replace with your own builds.
The Qt Project publishes the source of each version of Qt and of Qt for Python. The source of the
other libraries is published with their packages on PyPI or conda-forge.
"""


def add_notice(folder: Path) -> None:
    folder.mkdir()
    (folder / "README.txt").write_text(_NOTICE, "utf-8")
    for name in ("LGPL-3", "GPL-3", "LGPL-2.1"):
        shutil.copy(GNU / name, folder / f"{name}.txt")


def add_wheels(folder: Path, site_packages: Path) -> None:
    for wheel in metadata.distributions(path=[str(site_packages)]):
        for file in wheel.files or []:
            # METADATA names the authors and the licence, even where a wheel has no text.
            if re.search(r"(?i)dist-info/(METADATA|sboms/.*spdx$|.*(licen|copying))", str(file)):
                copy = folder.joinpath(f"{wheel.name}-{wheel.version}", *file.parts[1:])
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), copy)


def add_conda_packages(folder: Path, records: list[dict]) -> None:
    for record in records:
        if (texts := Path(record["extracted_package_dir"], "info/licenses")).is_dir():
            name = f"{record['name']}-{record['version']}"
            shutil.copytree(texts, folder / name, dirs_exist_ok=True)
