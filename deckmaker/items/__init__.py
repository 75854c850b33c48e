"""The user's material: lists, pictures and words, and the options that name them."""
