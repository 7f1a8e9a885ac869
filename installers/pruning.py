"""Removes from a packaged Python what the app never uses, and with it all that is only GPL."""

import re
import shutil
from pathlib import Path

_QT = "Core|Gui|Widgets|Svg|SvgWidgets|OpenGL|OpenGLWidgets|Test|DBus|Network|PrintSupport"
_QT_LINUX = "XcbQpa|WaylandClient|WlShellIntegration"

# Each pattern matches a whole path, from the Python's own folder.
_BOTH = (
    r"conda-meta|include|etc|.*/__pycache__|.*\.(pdb|pyi|a|lib)",
    r"(Lib|lib/python[\d.]+)/(test|idlelib|tkinter|turtledemo|ensurepip|site-packages/bin)",
    r".*/(lib|_)?(tcl|tk|itcl|tdbc|thread)(\d[^/]*|inter\.[^/]*)",
    r".*/site-packages/.*/tests",
    rf".*/PySide6/(Qt/lib/lib)?Qt6?(?!({_QT}|{_QT_LINUX})\.)[A-Z][^/]*",
    r".*/PySide6/(Qt/)?(qml|translations|metatypes|resources|libexec|include|typesystems|glue|doc)",
    r".*/PySide6/([a-z]+(\.exe)?(?<!support)(?<!plugins)|(lib)?pyside6qml.*|opengl32sw\.dll)",
    r".*/plugins/(designer|qmltooling|sqldrivers|vectorimageformats|generic|egl\w+|[\w-]+-server)",
    r".*/plugins/\w+/(lib)?q(tvirtualkeyboard|pdf|eglfs|linuxfb|minimal|vkkhr|vnc|direct2d).*",
)
WINDOWS = (*_BOTH, r"Scripts|Tools|libs|Library/(include|lib|share)|Library/bin/.*\.exe")
LINUX = (
    *_BOTH,
    r"bin/(?!python[\d.]*$).*|sbin|man|ssl|compiler_compat|x86_64-conda.*|share/(?!zoneinfo).*",
    r"lib/(libpython.*|lib(readline|history|[atl]san|ubsan|hwasan).*|pkgconfig|cmake|terminfo)",
    r".*/lib-dynload/readline.*",
)


def prune(python: Path, patterns: tuple[str, ...]) -> None:
    unused = re.compile("|".join(patterns))
    for path in sorted(python.rglob("*"), reverse=True):  # a folder comes after what it holds
        if unused.fullmatch(path.relative_to(python).as_posix()):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
