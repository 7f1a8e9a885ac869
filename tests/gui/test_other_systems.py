"""What Windows does differently: files held by other programs, and programs with no console."""

import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib import font_manager

from gui.core.io.disk import FileError, writing
from gui.core.io.figures import fonts, video
from gui.recovery import RecoveryFile
from tests import ROOT


def hold(monkeypatch, method, times):
    """Have a method of Path refuse so many times, as Windows does while a file is open."""
    usual, refusals = getattr(Path, method), [PermissionError(13, "Access is denied")] * times

    def held(*arguments, **options):
        if refusals:
            raise refusals.pop()
        return usual(*arguments, **options)

    monkeypatch.setattr(Path, method, held)


def test_a_write_waits_for_a_virus_scanner(tmp_path, monkeypatch):
    hold(monkeypatch, "replace", 2)
    with writing(tmp_path / "a.csv") as stream:
        stream.write(b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_a_file_open_in_another_program_is_kept_and_the_cause_named(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_bytes(b"old")
    hold(monkeypatch, "replace", 99)
    with pytest.raises(FileError, match="open in another program"), writing(tmp_path / "a.csv"):
        pass
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(("times", "is_left"), [(2, False), (99, True)])
def test_a_held_recovery_copy_does_not_stop_a_window_closing(tmp_path, monkeypatch, times, is_left):
    copy = RecoveryFile(tmp_path / "a.blab")
    copy.path.touch()
    assert copy.lock.tryLock(0)
    hold(monkeypatch, "unlink", times)
    copy.discard()
    assert copy.path.exists() == is_left and not copy.lock.isLocked()


def test_a_font_that_has_been_removed_is_passed_over(tmp_path, monkeypatch):
    gone = font_manager.FontEntry(str(tmp_path / "gone.ttf"), "DejaVu Sans", weight=400)
    listed = font_manager.fontManager.ttflist
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [gone, *listed])
    assert fonts.font("ǅ", bold=False, italic=False, serif=False).get_family() == ["DejaVu Sans"]


def test_the_advice_on_mp4_names_a_python_that_shows_its_output(tmp_path, monkeypatch):
    monkeypatch.setattr(video.util, "find_spec", lambda name: None)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "pythonw.exe")
    assert video.how_to_get_mp4().endswith(": python.exe -m pip install av")


def test_commands_and_children_work_with_no_console(tmp_path):
    code = f"""
import functools, sys
sys.stdout = sys.stderr = sys.__stdout__ = sys.__stderr__ = None
sys.path.insert(0, {str(ROOT)!r})
from algorithms.child_processes import Pool
from gui.cli.arguments import run
assert run(["generate", "moons", "a.csv"]) == 0
ask = "print('noise', flush=True) or __import__('sys').flags.isolated"
assert Pool([]).run(functools.partial(eval, ask))
"""
    done = subprocess.run([sys.executable, "-I", "-c", code], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert (tmp_path / "a.csv").exists()
