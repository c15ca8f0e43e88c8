"""Who can take the field, with what skill, and with what chance."""

from collections import Counter
from collections.abc import Iterable

from battles.rules.bouts import records
from battles.rules.bouts.odds import wins
from battles.tourneys.models import Duel, Entrant, Entry, Event, Tourney
from ledgers.models import Character
from ledgers.selectors.skills import skills_today
from warroom.core.errors import Refusal
from warroom.world.models import World


def why_unfit(character: Character) -> str:
    """A battle's tally counts on its commanders, so none of them can be put at risk elsewhere."""
    if not character.is_free:
        return f"{character} is {character.get_state_display().lower()}."
    return f"{character} has a command, and cannot leave it." if character.claim_id else ""


def require_fit(character: Character, field: str = "") -> None:
    if why := why_unfit(character):
        raise Refusal("unfit", why, field=field, status=409)


def fit_by_lot(
    tourney: Tourney, event: Event, entries: Iterable[Entry]
) -> dict[int, records.Entrant]:
    """Those who can fight now, with their skills. A guest's injuries last for the tourney."""
    harmed = Entry.objects.filter(event__tourney=tourney).exclude(harm="")
    harms = Counter(harmed.values_list("entrant", "harm"))
    fit = [it for it in entries if _can_fight(it, event) and not harms[it.entrant_id, "dead"]]
    characters = filter(None, (it.entrant.character for it in fit))
    skills, rulings = skills_today(characters, records.SKILL_FOR[event.terms[0]]), tourney.rulings

    def skill(it: Entrant) -> int:
        if it.character_id:
            return skills[it.character_id]
        wounds = harms[it.pk, "wounded"] * rulings.wound_penalty
        return it.guests_skill - wounds - harms[it.pk, "maimed"] * rulings.maiming_penalty

    return {it.lot or 0: _entrant(it.entrant.name, skill(it.entrant)) for it in fit}


def bout_of(duel: Duel) -> records.Bout:
    """As it was accepted, or else as it would be now."""
    if bout := duel.bout:
        return bout
    skills = skills_today(duel.pair, records.SKILL_FOR["duel"])
    entrants = [_entrant(it.name, skills[it.pk]) for it in duel.pair]
    return records.Bout.model_validate(
        {"kind": "duel", "entrants": entrants, "stakes": duel.stakes}
    )


def chances_in(duel: Duel) -> tuple[float, float] | None:
    """From how it stands. None once it is over, or if staff have turned the odds off."""
    if duel.is_over or not World.load().shows_odds:
        return None
    return wins(bout_of(duel), duel.rulings, duel.stamina)


def _can_fight(entry: Entry, event: Event) -> bool:
    character = entry.entrant.character
    if entry.has_withdrawn or character is None:
        return not entry.has_withdrawn
    has_consent = character.player_id in (None, entry.entrant.player_id) or not event.is_risky
    return has_consent and not why_unfit(character)


def _entrant(name: str, skill: int) -> records.Entrant:
    return records.Entrant(name=name, skill=max(skill, -records.MAX_SKILL))
