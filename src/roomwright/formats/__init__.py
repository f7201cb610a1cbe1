"""Files in and out: a module a format, each listed in one table."""
