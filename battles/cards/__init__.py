"""Live cards: a PNG of a topic, a House, a tourney or the map, at an address that never changes."""
