"""What an offer adds in the API when it is a challenge between characters."""

from typing import Any, TypedDict

from battles.models import Offer
from battles.selectors.champions import Matchup
from warroom.web.schema import PlainData
from warroom.world.models import World


class ChampionLine(TypedDict):
    id: int | None  # to answer for, until the duel is fought
    side: str
    name: str
    skill: int
    chance: float | None
    awaits_consent: bool


class ChampionsLine(TypedDict):
    stakes: str
    engagement: int
    champions: list[ChampionLine]
    record: dict[str, Any] | None


class ParleyDuelSerializer(PlainData[Offer]):
    """Only on a challenge between characters. `chance` is null while the odds are off."""

    shape = ChampionsLine

    def to_representation(self, offer: Offer) -> Any:
        if not (offer.duel_stakes and offer.duel):
            return None
        matchup, shows_odds = Matchup(offer), World.load().shows_odds
        return ChampionsLine(
            stakes=offer.duel_stakes,
            engagement=offer.duel.number,
            champions=[
                ChampionLine(
                    id=it.champion.pk if it.champion else None,
                    side=it.side,
                    name=it.name,
                    skill=it.skill,
                    chance=it.chance if shows_odds else None,
                    awaits_consent=bool(it.champion and it.champion.is_awaited),
                )
                for it in matchup.corners
            ],
            record=matchup.fought.record.model_dump(mode="json") if matchup.fought else None,
        )
