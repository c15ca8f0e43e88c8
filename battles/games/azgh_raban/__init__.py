"""Azgh raban, the tavern game of three rounds and 100 war points."""
