"""Drawn rooms: finding them on a sheet, and preparing each once so that it can be laid."""
