"""Commitments to hidden orders."""

import json
import secrets

from battles.dice.derived import commitment_to


def new_salt() -> str:
    return secrets.token_hex(16)


def seal_of_order(side: str, from_turn: int, retreat_at: int | None, salt: str) -> str:
    """Without the salt, an enemy could try every number until one matched."""
    order = ["warroom-order-1", side, from_turn, retreat_at, salt]
    return commitment_to(json.dumps(order, separators=(",", ":")))
