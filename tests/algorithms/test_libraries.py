import subprocess
import sys

FIRST_FITS = """
from concurrent.futures import ThreadPoolExecutor
from algorithms.catalogue import MODELS
from algorithms.libraries import load_scikit_learn

def fit(id):
    return MODELS[id].create({}).fit([[0, 0], [1, 1]], [0, 1]).predict([[1, 1]])[0]

with ThreadPoolExecutor(4) as pool:
    loading = pool.submit(load_scikit_learn)
    assert list(pool.map(fit, ["svm", "tree", "adaboost"])) == [1, 1, 1]
    loading.result()
"""


def test_several_threads_may_make_the_first_use_of_scikit_learn():
    subprocess.run([sys.executable, "-c", FIRST_FITS], check=True)
