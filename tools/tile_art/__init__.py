"""Draws the built-in tile set, one SVG for each name in the catalog."""
