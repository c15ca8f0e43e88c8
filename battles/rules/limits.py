"""How long a battle may grow. Scenario files, the site and proofs all keep to these."""

from warroom.core.errors import Refusal

MAX_TURNS = 2_000
# A turn's record has every die, bonus and loss, so this bounds work and a proof's size alike.
MAX_LOG_CHARACTERS = 5_000_000
MAX_TIES = 100  # in a row; even with one coin for dice, that is 1 chance in 10^30
MAX_PHASES = 200
MAX_ORDERS_A_SIDE = 1_000
MAX_CORRECTIONS = 100


def require_room_for_turn(turns_played: int, log_characters: int, advice: str) -> None:
    if turns_played >= MAX_TURNS:
        limit = f"{MAX_TURNS:,} turns"
    elif log_characters >= MAX_LOG_CHARACTERS:
        limit = f"{MAX_LOG_CHARACTERS:,} characters of log"
    else:
        return
    message = f"This battle reaches the limit of {limit} at turn {turns_played:,}. {advice}"
    raise Refusal("past_limit", message)
