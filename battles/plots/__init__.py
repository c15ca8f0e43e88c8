"""Secret plots, whose odds are sealed before their dice."""
