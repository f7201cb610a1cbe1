"""Roomwright under Pyodide: the Python half of the site that `make site` builds.

`web/site/` holds the JavaScript half. Nothing here needs a browser, so it is tested in CPython too.
"""
