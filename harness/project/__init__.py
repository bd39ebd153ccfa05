"""What to run: `harness.yaml`, and the choices on the command line that override it."""
