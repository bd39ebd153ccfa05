"""Solvers at work: `isolation` holds one in a process, and `runner` runs many on many cases."""
