"""The rows that rulebook.txt names."""


def rows(cast):
    return {}
