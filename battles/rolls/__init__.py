"""Free rolls and outcome tables."""
