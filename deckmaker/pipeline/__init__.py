"""The route from a request to files, one module a step."""
