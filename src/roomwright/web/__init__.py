"""The designer's page, in `static/`, and the server that `roomwright serve` puts behind it."""
