"""Fast and careful versions of what the classifiers state plainly."""
