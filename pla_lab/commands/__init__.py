"""What each `pla-lab` command does."""
