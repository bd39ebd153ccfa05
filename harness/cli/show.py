def show() -> None:
    """Draw a case, and a solver's walk through it."""
