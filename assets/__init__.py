"""Icon-set lists and the project's own artwork, installed as `deckmaker.assets`."""
