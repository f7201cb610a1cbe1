"""All that the designer's page can ask for, on the standard library alone.

`routes.answer(studio, request)` is the whole of it. The server in `web` hands it requests that
came over a socket, and a web worker hands it the same ones in a browser.
"""
