"""Lessons and reference tables become pages."""
