"""The class with the nearest mean wins. Save this file, and Boundary Lab redraws."""

import numpy as np


class MyNearestMean:
    def fit(self, X, y):
        # X has a row for each point. y holds their classes: 0, 1, 2 and so on.
        self.means = np.array([X[y == c].mean(axis=0) for c in np.unique(y)])

    def decision_function(self, X):  # optional: a score for each class shades the picture
        return -np.linalg.norm(X[:, None] - self.means, axis=2)

    def predict(self, X):
        return self.decision_function(X).argmax(axis=1)  # one label for each row of X
