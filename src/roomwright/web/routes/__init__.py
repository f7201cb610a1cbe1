"""The routes under /api. Each function's docstring is its entry in the OpenAPI description."""
