"""Themes: the kinds of room, stocking tables and names that give floors their character."""
