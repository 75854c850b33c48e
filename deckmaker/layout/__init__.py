"""Card shapes, and where things go inside them."""
