"""The rows that characters.txt names."""


def rows(cast):
    return {}
