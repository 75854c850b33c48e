"""Artwork and wording with blanks to fill, installed as `deckmaker.templates`."""
