"""The insides of decision trees: nodes and their rectangles, impurity, and the record of growth."""
