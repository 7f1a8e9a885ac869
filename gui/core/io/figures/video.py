"""An animation's frame rates, and how to get the package that writes MP4."""

import importlib
import json
import os
import shlex
import subprocess
import sys
from importlib import metadata, util
from pathlib import Path

MIN_RATE, MAX_RATE = 0.1, 50  # frames a second; browsers slow a quicker GIF down
USUAL_RATE, GRADUAL_RATE = 1.25, 10


def how_to_get_mp4() -> str:
    """Return a sentence with the command that adds MP4 to this copy, or "" if it has MP4."""
    importlib.invalidate_caches()  # the command may have been run since the last look
    if util.find_spec("av"):
        return ""
    quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
    python = sys.executable.replace("pythonw.exe", "python.exe")  # pythonw would print nothing
    command = quoted(install_command(Path(sys.prefix), python))
    where = " in Command Prompt" if os.name == "nt" else ""  # PowerShell quotes differently
    return f"MP4 needs one more package; a GIF does not. To get it, run{where}: {command}"


def install_command(environment: Path, python: str) -> list[str]:
    """Return the command that adds av to an environment, using the tool that made it."""
    if (environment / "pipx_metadata.json").exists():
        return ["pipx", "inject", environment.name, "av"]
    if (environment / "uv-receipt.toml").exists():
        return ["uv", "tool", "install", "--with", "av", _source()]
    settings = environment / "pyvenv.cfg"
    if settings.exists() and b"\nuv = " in settings.read_bytes():  # it has no pip
        return ["uv", "pip", "install", "--python", python, "av"]
    isolated = ["-I"] if sys.flags.isolated else []  # an installer's copy sees only its packages
    return [python, *isolated, "-m", "pip", "install", "av"]  # ./run's environment too


def _source() -> str:
    """Return the folder, file or repository that this copy was installed from, or its name."""
    copies = metadata.distributions(name="boundarylab")
    origin = json.loads(next((it.read_text("direct_url.json") for it in copies), None) or "{}")
    return ("git+" if "vcs_info" in origin else "") + str(origin.get("url", "boundarylab"))
