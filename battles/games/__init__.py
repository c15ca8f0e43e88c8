"""The dwarven games. Each is a small app with its own plain rules."""
