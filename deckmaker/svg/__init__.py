"""A user's SVG becomes plain elements and attributes, which every renderer draws alike."""
