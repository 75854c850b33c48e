"""Where the symbols of a Spot It deck come from."""
