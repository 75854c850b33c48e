"""One text stack: fonts, shaping, direction, line breaks and fitting to a box."""
