"""Everything between the numerical core and a person."""
