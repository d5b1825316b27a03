"""A run in forms to take away."""
