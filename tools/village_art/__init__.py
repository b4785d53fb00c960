"""Draws the art of the examples, and writes the files that describe it."""
