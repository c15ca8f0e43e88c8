"""The rows that tourneys.txt names."""


def rows(cast):
    return {}
