"""Reads word lists and pair lists as people save them."""
