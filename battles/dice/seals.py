"""Commitments to hidden orders."""

import json
import secrets

from battles.dice.derived import commitment_to


def new_salt() -> str:
    return secrets.token_hex(16)


def seal_of_order(
    side: str,
    from_turn: int,
    retreat_at: int | None,
    salt: str,
    retreat_at_morale: int | None = None,
) -> str:
    """Without the salt, an enemy could try every number until one matched."""
    order = ["warroom-order-1", side, from_turn, retreat_at, salt]
    if retreat_at_morale is not None:
        order = ["warroom-order-2", side, from_turn, retreat_at, retreat_at_morale, salt]
    return commitment_to(json.dumps(order, separators=(",", ":")))
