"""Keeping a correction in force when the battle's tally is drawn from the ledgers again."""

from battles.models import Engagement, TallyVersion
from battles.rules.sides import SIDES
from battles.rules.variants import VARIANTS


def keep_corrections(battle: Engagement, before: TallyVersion) -> None:
    """`before` is the last tally as it was. Men and ships are mended in the ledgers themselves."""
    old, new, kept = before.tally, battle.tally, battle.overrides
    rating = VARIANTS[new.kind].rating_name.lower()
    if new.homeland != old.homeland:
        kept["homeland"] = new.homeland
    for side in SIDES:
        was, now = old.host(side), new.host(side)
        for modifier in now.modifiers[len(was.modifiers) :]:
            battle.modifiers.create(side=side, **modifier.model_dump())
        if now.royal != was.royal:
            battle.topic.parties.filter(side=side).update(royal=now.royal)
        if more := now.scorpions - was.scorpions:
            kept[f"scorpions {side}"] = kept.get(f"scorpions {side}", 0) + more
        houses = {line.house: line.house_id for line in before.roster.sides[side].forces}
        for earlier, later in zip(was.forces, now.forces, strict=True):
            if getattr(earlier, rating) != getattr(later, rating):
                kept[f"{rating} {houses[later.house]}"] = getattr(later, rating)
    battle.save(update_fields=["overrides"])
