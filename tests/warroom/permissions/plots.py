"""The rows that plots.txt names."""


def rows(cast):
    return {}
