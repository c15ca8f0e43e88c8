"""Battles that end when an army breaks. docs/morale.md has the rules."""
