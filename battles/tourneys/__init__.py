"""Duels and tourneys."""
