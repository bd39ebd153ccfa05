"""One scene and one palette, for the terminal, pictures and the page.

scene.py, palette.py   what there is to show of a case, and its colours
text.py, screen.py     the scene as plain text, and that in a terminal, still or moving
geometry.py            where cells and paths lie, as data for pictures and for the page
layout.py, ground.py   the scene as the shapes of shapes.py
svg.py, raster.py      those shapes as SVG, or as PNG and GIF
"""
