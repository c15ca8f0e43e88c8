"""What a character's skills come to today."""

from collections import Counter
from collections.abc import Iterable

from ledgers.models import Character, Injury
from warroom.world.models import World


def penalties_of(characters: Iterable[Character]) -> Counter[int]:
    """What injuries take off every skill, by the character's id."""
    felt = Injury.objects.felt_on(World.load().day).filter(character__in=list(characters))
    penalties: Counter[int] = Counter()
    for pk, penalty in felt.values_list("character", "penalty"):
        penalties[pk] += penalty
    return penalties


def skills_today(characters: Iterable[Character], slug: str) -> dict[int, int]:
    """Each rating less what injuries take, which may leave it below 0. By the character's id."""
    penalties = penalties_of(everyone := list(characters))
    return {it.pk: it.skills.get(slug, 0) - penalties[it.pk] for it in everyone}


def skill_today(character: Character, slug: str) -> int:
    return skills_today([character], slug)[character.pk]
