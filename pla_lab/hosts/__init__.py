"""The only code that knows where it runs."""
