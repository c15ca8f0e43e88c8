"""The rows that economy.txt names."""

from tests.ledgers.dues import tribute


def rows(cast):
    return {"standing_payment": tribute(cast, cast.lannister, cast.stark, 1, 30)}
