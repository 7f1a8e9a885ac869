import time

import numpy as np


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median(work, times):
    return float(np.median([seconds(work) for _ in range(times)]))


def spread(times):
    return "{:.1f} / {:.1f}".format(*np.percentile(times, [50, 95]) * 1000)


def header(*titles):
    print()
    line(*titles)
    line(*["---"] * len(titles))


def line(*cells):
    print("| " + " | ".join(map(str, cells)) + " |")
