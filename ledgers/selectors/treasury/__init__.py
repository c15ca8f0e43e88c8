"""Taxes, standing payments and upkeep. The clock and the forecast share the rules in `estates`."""
