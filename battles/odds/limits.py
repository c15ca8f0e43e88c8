"""What anyone may ask of the sandbox, on its page or through the API."""

from typing import Any

from rest_framework.throttling import SimpleRateThrottle

from battles.rules.sides import SIDES
from battles.rules.tally import Tally
from warroom.core.errors import Refusal

BATTLES_A_MINUTE = 30
MAX_BYTES = 100_000
MAX_SAMPLE_TURNS = 200
MAX_SAMPLE_DICE = 5_000
A_SIDE = {"men": 10_000_000, "ships": 100_000, "commanders": 20, "dragons": 20, "scorpions": 100}


class SandboxThrottle(SimpleRateThrottle):
    """By address, since an account costs nothing to make."""

    rate = f"{BATTLES_A_MINUTE}/min"

    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"sandbox-{self.get_ident(request)}"


def past_limit(what: str) -> str:
    return f"The sandbox takes at most {A_SIDE[what]:,} {what} a side."


def require_within_limits(tally: Tally) -> None:
    for side in SIDES:
        host = tally.host(side)
        ships = sum(force.ships for force in host.forces)
        counts = {
            **({"ships": ships} if tally.kind == "naval" else {"men": host.men}),
            "commanders": len(host.commanders),
            "dragons": len(host.dragons),
            "scorpions": host.scorpions,
        }
        for what, count in counts.items():
            if count > A_SIDE[what]:
                raise Refusal("past_limit", f"{past_limit(what)} The {side} has {count:,}.")
