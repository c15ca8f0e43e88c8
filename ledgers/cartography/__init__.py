"""The geometry of a realm's map, in plain Python."""
