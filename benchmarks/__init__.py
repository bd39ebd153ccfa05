"""Each module's `measure` yields (what was compared, the figure, its target)."""
