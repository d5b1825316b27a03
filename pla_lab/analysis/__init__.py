"""What is worked out about runs: a report, its verdict, experiments, and the limits on them."""
