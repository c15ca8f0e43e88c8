"""What a character's skills come to today."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from ledgers.models import Character, Injury, Skill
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


@dataclass(frozen=True)
class Rating:
    skill: Skill
    rating: int
    today: int


@dataclass(frozen=True)
class FeltInjury:
    injury: Injury
    heals_at: datetime | None  # None for a maiming, and while the clock is stopped


class Fitness:
    """Ratings and injuries as they are today, for any number of characters."""

    def __init__(self) -> None:
        self._world, self._skills = World.load(), list(Skill.objects.all())
        self._day_ends = [self._world.next_day_at]

    def ratings(self, character: Character) -> list[Rating]:
        """Prefetch `injuries` for this and the next."""
        penalty = sum(it.penalty for it in self._felt(character))
        rated = ((it, character.skills.get(it.slug, 0)) for it in self._skills)
        return [Rating(skill, rating, rating - penalty) for skill, rating in rated]

    def injuries(self, character: Character) -> list[FeltInjury]:
        return [FeltInjury(it, self._end_of(it.heals_after)) for it in self._felt(character)]

    def _felt(self, character: Character) -> list[Injury]:
        return [it for it in character.injuries.all() if it.is_felt_on(self._world.day)]

    def _end_of(self, day: int | None) -> datetime | None:
        if day is None or self._world.stopped_at:
            return None
        calendar, ahead = self._world.calendar, day - self._world.day
        while len(self._day_ends) < ahead:
            self._day_ends.append(calendar.next_after(self._day_ends[-1]))
        return self._day_ends[ahead - 1]
