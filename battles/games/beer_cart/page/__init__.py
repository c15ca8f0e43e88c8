"""What a match's page shows."""
