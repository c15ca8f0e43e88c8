from typing import Any

from battles.proofs.bouts import TOURNEY_FORMAT
from battles.rules.bouts.fighting import RULES_VERSION
from battles.tourneys.models import Event, Tourney


def phrases_of(tourney: Tourney) -> list[str]:
    return list(tourney.entrants.values_list("phrase", flat=True))


def gather_proof(tourney: Tourney) -> dict[str, Any]:
    return {
        "format": TOURNEY_FORMAT,
        "rules_version": RULES_VERSION,
        "tourney": tourney.pk,
        "name": tourney.name,
        "rulings": tourney.settings,
        "commitment": tourney.commitment,
        "secret": tourney.secret,
        "phrases": phrases_of(tourney),
        "events": [_proven(it) for it in Event.objects.filter(tourney=tourney)],
    }


def _proven(event: Event) -> dict[str, Any]:
    entries = list(event.entries.select_related("entrant"))
    stages: list[list[object]] = [[] for _ in range(event.stages)]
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
