"""Maths in a cell: read from typed text or LaTeX, then typeset or drawn."""
