"""Builds the wheel, the Windows installer and the Linux archive in dist/, on x86-64 Linux.

Each package is a real Python from conda-forge with the wheel installed in it, so that a student's
classifier can import anything.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from PySide6.QtGui import QImage

from . import licences, pruning

HERE = Path(__file__).parent
DIST, ICON = HERE.parent / "dist", HERE.parent / "resources/icon.svg"
PYTHON = "3.13"
UV = (sys.executable, "-m", "uv", "--quiet")
TOOLS = {
    "micromamba": "It is a single program: see Micromamba Installation in Mamba's manual.",
    "makensis": "On Debian or Ubuntu: sudo apt install nsis",
}
# What Qt expects of a Linux desktop, by conda-forge's names.
QT_NEEDS = (
    "dbus fontconfig libegl libgl libglib libxkbcommon wayland xcb-util-cursor xcb-util-keysyms "
    "xcb-util-wm xorg-libx11 zstd"
)


def windows(wheel: Path, version: str, work: Path) -> Path:
    app = work / "windows"
    _python_with(wheel, app, "win-64", "x86_64-pc-windows-msvc", "Lib/site-packages")
    pruning.prune(app / "python", pruning.WINDOWS)
    Image.fromqimage(QImage(ICON)).save(app / "icon.ico")
    setup = DIST / f"BoundaryLab-{version}-windows-setup.exe"
    names = {"APP": app, "VERSION": version, "SETUP": setup}
    _run("makensis", "-V2", *(f"-D{k}={v}" for k, v in names.items()), HERE / "windows.nsi")
    return setup


def linux(wheel: Path, version: str, work: Path) -> Path:
    app, packages = work / "BoundaryLab", f"lib/python{PYTHON}/site-packages"
    _python_with(wheel, app, "linux-64", "x86_64-manylinux_2_34", packages)
    pruning.prune(app / "python", pruning.LINUX)
    _add_spare_libraries(app, app / "python" / packages / "PySide6/Qt", work / "libraries")
    shutil.copytree(HERE / "linux", app, dirs_exist_ok=True)
    shutil.copy(ICON, app)
    (app / "fonts").symlink_to(f"python/{packages}/matplotlib/mpl-data/fonts/ttf")
    archive = DIST / f"BoundaryLab-{version}-linux-x86_64.tar.gz"
    _run("tar", "--owner=0", "--group=0", "-czf", archive, "-C", work, app.name)
    return archive


def _python_with(wheel: Path, app: Path, system: str, wheels: str, site_packages: str) -> None:
    target = app / "python" / site_packages
    records = _from_conda_forge(app / "python", system, f"python={PYTHON}")
    _run(
        *(*UV, "pip", "install", wheel, "pip", "--target", target, "--link-mode=copy"),
        *("--python-platform", wheels, "--python-version", PYTHON),
    )
    for record in target.glob("boundarylab-*/direct_url.json"):  # it names the builder's folder
        record.unlink()
    licences.add_notice(app / "licences")
    licences.add_wheels(app / "licences", target)
    licences.add_conda_packages(app / "licences", records)


def _add_spare_libraries(app: Path, qt: Path, prefix: Path) -> None:
    """Add the system libraries that Qt needs, a folder a package, for systems that lack them."""
    records = _from_conda_forge(prefix, "linux-64", *QT_NEEDS.split())
    search = os.environ | {"LD_LIBRARY_PATH": str(prefix / "lib")}
    linked = subprocess.check_output(["ldd", *qt.glob("plugins/platforms/*")], env=search)
    needed = {f"lib/{name}" for name in re.findall(r"(\S+) =>", linked.decode())}
    for record in records:
        for file in needed.intersection(record["files"]):
            (folder := app / "libraries" / record["name"]).mkdir(parents=True, exist_ok=True)
            shutil.copy(prefix / file, folder)
    licences.add_conda_packages(app / "licences", [r for r in records if needed & {*r["files"]}])


def _from_conda_forge(prefix: Path, system: str, *packages: str) -> list[dict]:
    """Install packages for a system, and return the record of each one installed."""
    _run(
        *("micromamba", "create", "--quiet", "--yes", "--always-copy", "--prefix", prefix),
        *("--platform", system, "--override-channels", "--channel", "conda-forge", *packages),
    )
    return [json.loads(file.read_bytes()) for file in prefix.glob("conda-meta/*.json")]


def _run(*command: str | Path) -> None:
    oldest = {"CONDA_OVERRIDE_WIN": "10", "CONDA_OVERRIDE_GLIBC": "2.34"}
    if subprocess.run(command, env=os.environ | oldest).returncode:
        sys.exit(f"This step failed: {' '.join(map(str, command))}")


def main(names: list[str]) -> None:
    builders = {"windows": windows, "linux": linux}
    if not builders.keys() >= set(names):
        sys.exit("Usage: ./run package [windows] [linux]")
    if sys.platform != "linux" or os.uname().machine != "x86_64" or not licences.GNU.is_dir():
        sys.exit("The packages are built on Debian or Ubuntu, on x86-64.")
    if missing := [f"{t} is missing. {how}" for t, how in TOOLS.items() if not shutil.which(t)]:
        sys.exit("\n".join(missing))
    DIST.mkdir(exist_ok=True)
    with TemporaryDirectory() as work:
        _run(*UV, "build", "--wheel", "--out-dir", work, HERE.parent)
        wheel = Path(shutil.copy(next(Path(work).glob("*.whl")), DIST))
        print(wheel, flush=True)
        for name in dict.fromkeys(names or builders):
            package = builders[name](wheel, wheel.name.split("-")[1], Path(work))
            print(f"{package} ({package.stat().st_size / 1e6:.0f} MB)", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
