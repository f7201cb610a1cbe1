"""A function for each route. Its docstring is its entry in the OpenAPI description."""
