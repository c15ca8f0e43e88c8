"""The rows that economy.txt names."""


def rows(cast):
    return {}
