"""The items of a deck: their sources and options, their forms, and their symbols."""
