"""The studio: a local web app over the same library as the command line."""
