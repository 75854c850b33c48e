"""The vocabulary that every stage draws in: paths, text and artwork, in millimetres."""
