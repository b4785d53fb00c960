"""Draws the village example: three tile sheets and the composite map that uses them."""
