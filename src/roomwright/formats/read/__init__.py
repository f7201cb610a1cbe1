"""The readers. Each module has `read(source, legend) -> list[Sheet]`."""
