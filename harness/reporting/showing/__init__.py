"""One case, and a solver's walk through it, as `show` presents them.

exhibit.py           what there is to show, and the walk moment by moment
text.py              that in a terminal, still or moving
layout.py            that as the shapes of shapes.py
svg.py, raster.py    those shapes as SVG, or as PNG and GIF
"""
