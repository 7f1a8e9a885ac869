import av
import numpy as np
import pypdfium2
import pytest
from PIL import Image
from sklearn.neighbors import KNeighborsClassifier

from algorithms.errors import Refusal
from gui.cli.arguments import run
from gui.core.io.datasets import write_dataset
from gui.core.io.figures.video import install_command
from gui.core.pictures.series import read_sweep
from tests.driver import dataset, scene_of

Y = np.arange(50) % 2
X = np.random.default_rng(0).normal(size=(50, 2)) + Y[:, None] * [1.5, 0]


@pytest.fixture
def figure(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_dataset(dataset(X, Y), tmp_path / "a.csv")
    return lambda options: run(["figure", "a.csv", *options.split()])


def text_of(name):
    return pypdfium2.PdfDocument(name)[0].get_textpage().get_text_range()


@pytest.mark.parametrize(
    ("model", "text", "values"),
    [
        ("knn", "k=1, 5,25", [1, 5, 25]),
        ("knn", "K=9,7,...,1", [9, 7, 5, 3, 1]),
        ("logistic", "C=0.1,0.2,…,0.5", [0.1, 0.2, 0.3, 0.4, 0.5]),
        ("fisher", "angle", [0, 45, 90, 135]),
        ("svm", "kernel=linear,RBF", ["linear", "rbf"]),
        ("fisher", "basis=linear,3", ["linear", "3"]),
        ("perceptron", "step=0,2", [0, 2]),
    ],
)
def test_values(model, text, values):
    assert read_sweep(scene_of(dataset(X, Y), model), text, 4)[1] == values


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("depth=1", "no setting “depth”.*k"),
        ("k=0", "from 1"),
        ("k=1,...,9", "needs two numbers"),
        ("k=3,3,...,9", "needs two numbers"),
        ("k=1,2,...", "last value"),
        ("k=1,2,...,999999999", "1,000 values"),
    ],
)
def test_bad_values_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_sweep(scene_of(dataset(X, Y)), text, 4)


def test_small_multiples_have_the_scores_of_scikit_learn(figure):
    assert figure("--sweep k=1,5,25 -o a.pdf") == 0
    text = " ".join(text_of("a.pdf").split())
    for k in (1, 5, 25):
        assert f"k = {k} training {KNeighborsClassifier(k).fit(X, Y).score(X, Y):.0%}" in text


def test_an_angle_has_its_own_scores_and_not_those_of_the_best(figure):
    assert figure("--classifier fisher --sweep angle=0,90 -o a.pdf") == 0
    for x in X.T:
        middle, rises = (x[Y == 0].mean() + x[Y == 1].mean()) / 2, x[Y == 1].mean() > x.mean()
        assert f"{np.sum(((x > middle) == rises) != Y)} errors" in text_of("a.pdf")


@pytest.mark.parametrize("rate", [4, 25])
def test_the_frame_rate(figure, rate):
    for name in ("a.gif", "a.mp4"):
        assert figure(f"--sweep k=1,3,...,7 --fps {rate} --width 200 -o {name}") == 0
    with Image.open("a.gif") as gif, av.open("a.mp4") as movie:
        assert (gif.n_frames, gif.info["duration"]) == (4, 1000 / rate)
        assert movie.duration / 1e6 == pytest.approx(4 / rate)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--fps 3 -o b.pdf", "--fps"),
        ("--sweep k --fps 0 -o b.gif", "frames a second"),
        ("--sweep k=1,2,...,20 -o b.pdf", "16 values"),
        ("--width 300 -o b.html", "--width"),
    ],
)
def test_options_that_do_not_apply_are_refused(figure, capsys, tmp_path, options, cause):
    assert figure(options) == 1
    assert cause in capsys.readouterr().err and not list(tmp_path.glob("b.*"))


def test_a_missing_package_is_named_before_the_file_is_read(figure, capsys, monkeypatch):
    monkeypatch.setattr("gui.core.io.figures.video.util.find_spec", lambda name: None)
    assert run(["figure", "absent.csv", "-o", "a.mp4"]) == 1
    assert "To get it, run" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("pipx_metadata.json", "pipx inject boundarylab av"),
        ("uv-receipt.toml", "uv tool install --with av "),
        ("pyvenv.cfg", "uv pip install --python PYTHON av"),
        ("installed-app.toml", "PYTHON -m pip install av"),
    ],
)
def test_the_command_suits_the_installer(tmp_path, file, command):
    (environment := tmp_path / "boundarylab").mkdir()
    (environment / file).write_text("home = /usr/bin\nuv = 0.9\n")
    assert " ".join(install_command(environment, "PYTHON")).startswith(command)
