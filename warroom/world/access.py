from warroom.core.errors import Refusal
from warroom.world.models import World


def require_odds_shown() -> None:
    if not World.load().shows_odds:
        raise Refusal("odds_off", "Staff have turned the odds off.", status=403)
