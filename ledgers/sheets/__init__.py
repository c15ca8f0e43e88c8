"""Spreadsheets in and out, and lists of troops pasted from a forum."""
