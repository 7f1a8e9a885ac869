"""k nearest neighbours. Save this file, and Boundary Lab redraws."""

import numpy as np


class MyKNN:
    def __init__(self, k=3):  # each keyword with a default becomes a control
        self.k = k

    def fit(self, X, y):
        # X has a row for each point. y holds their classes: 0, 1, 2 and so on.
        self.X, self.y = X, y

    def predict(self, X):
        labels = []
        for x in X:
            distances = np.sqrt(((self.X - x) ** 2).sum(axis=1))
            nearest = np.argsort(distances)[: self.k]
            votes = np.bincount(self.y[nearest])
            labels.append(votes.argmax())
        return labels  # one for each row of X
