"""Matching what a bonus names to this realm's goods, grounds and Houses."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.text import slugify

from ledgers.models import Good, House
from ledgers.models.named import name_key
from ledgers.selectors.grounds import grounds_of_places
from warroom.core.own_bonuses import OwnBonus


def good_names() -> dict[str, str]:
    return dict(Good.objects.values_list("slug", "name"))


@dataclass(frozen=True)
class Realm:
    goods: dict[str, str]  # names, by slug
    houses: dict[str, str]  # likewise, of those that are not extinct
    grounds: frozenset[str]  # in lower case

    @classmethod
    def load(cls) -> "Realm":
        return cls(
            good_names(),
            dict(House.objects.filter(is_extinct=False).values_list("slug", "name")),
            frozenset(it.casefold() for it in grounds_of_places()),
        )

    def slug_of_good(self, given: str) -> str | None:
        return given if given in self.goods else _slug_of(given, self.goods)

    def name_of_house(self, given: str) -> str | None:
        return self.houses.get(_slug_of(given, self.houses) or given)

    def adopt(self, bonus: OwnBonus) -> OwnBonus:
        """A good that the realm lacks gets the slug that it will have once staff define it."""
        when, per = bonus.when, bonus.per
        if when.house:
            when = when.model_copy(update={"house": self.name_of_house(when.house) or when.house})
        if per:
            slug = self.slug_of_good(per.good) or slugify(per.good)[:70] or per.good
            per = per.model_copy(update={"good": slug})
        return bonus.model_copy(update={"when": when, "per": per})

    def lacks(self, bonus: OwnBonus) -> list[str]:
        """Why it can never count, as the realm stands."""
        return [f"“{bonus.name}” cannot count yet: {it}." for it in self._missing(bonus)]

    def _missing(self, bonus: OwnBonus) -> Iterator[str]:
        when, per = bonus.when, bonus.per
        if per and per.good.casefold() not in self.goods:
            yield f"this realm has no good called {per.good_in_words}"
        if when.ground and when.ground.casefold() not in self.grounds:
            yield f"no place has the ground {when.ground}"
        if when.house and not any(map(bonus.names_house, self.houses.values())):
            yield f"this realm has no House called {when.house}"


def _slug_of(name: str, names: dict[str, str]) -> str | None:
    return next((slug for slug, it in names.items() if name_key(it) == name_key(name)), None)
