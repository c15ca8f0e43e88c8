"""Capture the Beer Cart: Jon Bricker's scenario, on a small base game of our own."""
