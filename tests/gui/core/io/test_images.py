import pytest

from gui.core.io.disk import FileError
from gui.core.io.images import read_on_white


def test_a_huge_picture_is_refused_for_its_size(tmp_path):
    (path := tmp_path / "huge.pgm").write_bytes(b"P5 20000 20000 255 ")
    with pytest.raises(FileError, match="too many pixels"):
        read_on_white(path)
