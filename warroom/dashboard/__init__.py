"""The home page, the staff desk, the staff log and the chronicle."""
