"""The generator. `pipeline` lists its stages. It uses the standard library alone."""
