"""`make site`: builds the static site, a folder that holds all that it loads."""
