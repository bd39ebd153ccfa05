"""Calling a program in any language. This runs in a child process."""
