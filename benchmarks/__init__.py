"""Each job timed beside its best alternative, in the same run. `make bench` runs them all."""
