from typing import Any

from battles.proofs.bouts import DUEL_FORMAT, TOURNEY_FORMAT
from battles.rules.bouts.fighting import RULES_VERSION
from battles.tourneys.models import Duel, Event, Tourney


def phrases_of(tourney: Tourney) -> list[str]:
    return list(tourney.entrants.values_list("phrase", flat=True))


def gather_proof(contest: Duel | Tourney) -> dict[str, Any] | None:
    """Of one that is over, if it had come to any die."""
    sealed = {
        "rules_version": RULES_VERSION,
        **contest.beacon_in_proof,
        "rulings": contest.settings,
        "commitment": contest.commitment,
        "secret": contest.secret,
        "was_stopped": contest.state != contest.State.FINISHED,
    }
    if isinstance(contest, Duel):
        own = {"phrases": contest.phrases, "bout": contest.bout_data, "rounds": contest.rounds_data}
        whole = {"format": DUEL_FORMAT, "duel": contest.pk, **sealed, **own}
        return whole if contest.rounds_data else None
    if not (events := Event.objects.filter(tourney=contest)).filter(stages__gt=0).exists():
        return None
    named = {"format": TOURNEY_FORMAT, "tourney": contest.pk, "name": contest.name}
    return {**named, **sealed, "phrases": phrases_of(contest), "events": [*map(_proven, events)]}


def _proven(event: Event) -> dict[str, Any]:
    entries = list(event.entries.select_related("entrant"))
    stages: list[list[object]] = [[] for _ in range(event.stages_played)]
    for stage, data in event.matches.values_list("stage", "data"):
        stages[stage - 1].append(data)
    return {
        "kind": event.kind,
        "stakes": event.stakes or None,
        "prize": event.prize,
        "second_prize": event.second_prize,
        "entered": [it.entrant.name for it in entries],
        "drawn": [it.entrant.name for it in sorted(entries, key=lambda it: it.lot or 0)],
        "stages": stages,
        "won": {it.entrant.name: it.won for it in entries if it.place},
    }
