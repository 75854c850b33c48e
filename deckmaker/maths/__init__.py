"""The mathematics behind the games, with no notion of a card."""
