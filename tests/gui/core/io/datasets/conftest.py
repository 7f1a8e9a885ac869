import numpy as np
import pytest

from gui.core.document.dataset import Dataset
from gui.core.io.datasets import load_dataset


@pytest.fixture
def saved(tmp_path):
    def save(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(saved):
    return lambda content, **options: load_dataset(saved(content), **options).dataset


@pytest.fixture
def labels_of():
    return lambda dataset: [dataset.classes[index] for index in dataset.y]


@pytest.fixture
def fruit():
    X = np.array([[0.1 + 0.2, -0.0], [1e-300, np.nan], [1.234, 1e100], [2 / 3, 5.0]])
    y, test = np.array([0, 1, 0, 1]), np.array([False, False, True, False])
    return Dataset(X, y, test, ("größe", "mass, g"), ("apple", "pear"), "fruit")
