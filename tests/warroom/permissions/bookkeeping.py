"""The rows that bookkeeping.txt names."""


def rows(cast):
    return {}
