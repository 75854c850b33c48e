"""Pictures as people have them, from folders and zips, become artwork."""
