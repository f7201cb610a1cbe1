"""The stages that put things on a map: first what the walk depends on, and later the stock."""
