"""One driver for each kind of panel."""
