"""The files that the random user has at hand."""

import numpy as np
from PIL import Image

_MEANS = """import numpy as np

class Mine:
    def __init__(self, power={power}):
        self.power = power

    def fit(self, X, y):
        {fit}
        self.means = np.array([X[y == c].mean(axis=0) for c in np.unique(y)])

    def decision_function(self, X):
        return -(abs(X[:, None] - self.means) ** self.power).sum(axis=2)

    def predict(self, X):
        {predict}
        return self.decision_function(X).argmax(axis=1)
"""
_CONSTANT = "def {}(X, y, X_test, k=1):\n    return [y[k % len(y)]] * len(X_test)\n"


def _means(power="2", fit="pass", predict="pass"):
    return _MEANS.format(power=power, fit=fit, predict=predict)


HOMEWORK = [  # what a student may save, one after another
    _means(),
    _means(power="1.5"),
    _means(fit="print('fitting <b>', X.shape)", predict="print(len(X))"),
    _means(fit="assert len(X) % 2, 'an even number'"),
    _means(predict="raise ValueError('not yet')"),
    _means(predict="return [7]"),
    _means(fit="raise SystemExit"),
    _CONSTANT.format("mine"),
    _CONSTANT.format("one") + _CONSTANT.format("other"),
    "def mine(X, y, X_test:\n",
]


def fill(folder, random):
    """Write tables, pictures, a PDF and a student's classifier into a new folder."""
    folder.mkdir()
    (folder / "mine.py").write_text(HOMEWORK[0])
    (folder / "tiny.csv").write_text("a,b,c,kind\n1,2,0,x\n3,4,,y\n5,1,2,x\n0,0,1,y\n")
    (folder / "numbers.csv").write_text(
        "t,height\n" + "".join(f"{t},{np.sin(t / 3):.3f}\n" for t in range(20))
    )
    for name, kinds in (("two.csv", ["yes", "no"]), ("three.csv", ["a", "$b$", "ג"])):
        (folder / name).write_text(_table(random, kinds), encoding="utf-8")
    pictures = [Image.fromarray(random.integers(256, size=(9, 16, 3), dtype=np.uint8))] * 3
    pictures[0].save(folder / "deck.pdf", save_all=True, append_images=pictures[1:])
    pictures[0].save(folder / "photo.png")
    for number in range(6):
        (kind := folder / "pictures" / "ab"[number % 2]).mkdir(parents=True, exist_ok=True)
        Image.fromarray(random.integers(256, size=(4, 4), dtype=np.uint8)).save(
            kind / f"{number}.png"
        )


def _table(random, kinds):
    """Return a table with unlike scales, a category, gaps and unlabelled rows."""
    lines = ["age,income,dose,town,class"]
    for row in range(45):
        kind = row % len(kinds)
        numbers = (random.normal(size=3) + kind) * [10, 1e4, 1e-3] + [40, 1e6, 0]
        town = random.choice(["Ayr", "Bath", "Cork"])
        cells = *(f"{number:.7g}" for number in numbers), town, kinds[kind]
        lines.append(",".join("" if random.random() < 0.06 else cell for cell in cells))
    return "\n".join(lines)
