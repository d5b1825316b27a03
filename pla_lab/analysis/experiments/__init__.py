"""Many runs at once: repeats, sweeps and comparisons."""
