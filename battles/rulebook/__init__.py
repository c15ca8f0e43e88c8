"""Changing the house rules: the forum's own bonuses, a preview, and files to share."""
