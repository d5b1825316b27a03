"""The static site, where the session runs in the visitor's own browser. `tools/site` builds it."""
