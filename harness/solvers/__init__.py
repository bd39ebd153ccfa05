"""What a solver is, how to call each form of it, and those that are built in."""
