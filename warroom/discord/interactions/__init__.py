"""Slash commands and buttons, which Discord posts to the site."""
