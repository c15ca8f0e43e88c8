"""The home page, the staff desk and the staff log."""
