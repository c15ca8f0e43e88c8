"""The rows that rolls.txt names."""


def rows(cast):
    return {}
