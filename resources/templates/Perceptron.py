"""The perceptron, for two classes. Save this file, and Boundary Lab redraws."""

import numpy as np


class MyPerceptron:
    def __init__(self, passes=20, rate=1.0):  # each keyword with a default becomes a control
        self.passes, self.rate = passes, rate

    def fit(self, X, y):
        # X has a row for each point. y holds their classes, 0 and 1, and we need -1 and +1.
        signs = np.where(y == 1, 1, -1)
        self.w, self.b = np.zeros(X.shape[1]), 0.0
        yield  # each yield is one step on the timeline; this one is the start
        for _ in range(self.passes):
            for x, sign in zip(X, signs, strict=True):
                if sign * (self.w @ x + self.b) <= 0:
                    self.w = self.w + self.rate * sign * x
                    self.b = self.b + self.rate * sign
                    yield f"w = {self.w.round(2)}, b = {self.b:g}"

    def predict(self, X):
        return np.where(X @ self.w + self.b > 0, 1, 0)  # one label for each row of X
