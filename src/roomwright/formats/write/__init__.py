"""The writers. `formats.writing` lists them and imports one only when it is needed."""
