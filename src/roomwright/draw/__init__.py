"""Ways to show a sheet: as text, as an inked map and as a mesh."""
