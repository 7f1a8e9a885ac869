"""scikit-learn's network, trained from our starting weights."""


def train_from_our_start(theirs, ours, X, y):
    """Give it our first weights, and as many epochs as ours was set to."""
    theirs.partial_fit(X, y, classes=ours.classes)
    del theirs._optimizer  # which forgets Adam's means
    start = ours.at_step(0).network.layers
    theirs.coefs_ = [W.T.copy() for W, _ in start]
    theirs.intercepts_ = [b.ravel().copy() for _, b in start]
    for _ in range(ours.epochs):
        theirs.partial_fit(X, y)
