"""Labelled points: where they come from, edits made by hand, and their preparation for training."""
