"""What every part shares, the rules included. Nothing here imports Django."""
