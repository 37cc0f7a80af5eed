"""`picomaze sim`: the virtual board in a terminal."""
