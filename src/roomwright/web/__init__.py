"""The designer: a page in `static/`, and the server behind it that `roomwright serve` runs."""
