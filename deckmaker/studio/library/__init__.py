"""My decks: the work that the studio saves as it goes."""
