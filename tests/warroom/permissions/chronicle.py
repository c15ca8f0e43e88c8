"""The rows that chronicle.txt names."""


def rows(cast):
    return {}
