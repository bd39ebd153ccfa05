"""Files to cases. `load` is the way in; `writer` is the way back out."""
