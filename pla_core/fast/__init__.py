"""Accelerators. They skip, count or batch, and never decide anything that the loop would not."""
