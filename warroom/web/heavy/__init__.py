"""Heavy reads, done in processes of their own so that they hold up no page and no turn."""
