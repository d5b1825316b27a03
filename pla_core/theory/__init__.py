"""Why the perceptron stops: the margin, its solver, the proof's bounds, and hulls."""
