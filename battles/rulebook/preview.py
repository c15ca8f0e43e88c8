"""What a change of the rules would do, as plain data for a page or the API."""

from functools import partial
from typing import Any

from battles.rulebook.realm import Realm
from battles.rulebook.samples import Sample, samples_for
from battles.rules.own_bonuses import own_points
from battles.rules.sides import SIDES
from battles.rules.systems import rules_for
from battles.rules.variants import VARIANTS
from warroom.core.errors import Refusal
from warroom.core.house_rules import HouseRules
from warroom.web.heavy import lanes
from warroom.world.selectors import changes_in_words


def preview_of(before: HouseRules, after: HouseRules, realm: Realm) -> dict[str, Any]:
    changes = changes_in_words(before, after, realm.goods)
    return {
        "seen": before.fingerprint(),
        "changes": changes,
        "warnings": [it for bonus in after.bonuses for it in realm.lacks(bonus)],
        "samples": lanes.CHECKS.run(partial(_samples, before, after, realm)) if changes else [],
    }


def _samples(before: HouseRules, after: HouseRules, realm: Realm) -> list[dict[str, Any]]:
    return [
        {
            "title": it.title(realm.goods),
            "troops": VARIANTS[it.kind].troops,
            "old": _outcome(it, before),
            "new": _outcome(it, after),
        }
        for it in samples_for(before, after)
    ]


def _outcome(sample: Sample, rules: HouseRules) -> dict[str, Any]:
    tally = sample.tally(rules)
    try:
        system = rules_for(rules.battle_system)
        start = system.start(tally)
        odds = system.odds(tally, start, {})
    except Refusal as refusal:  # such rules can still be played, so they may be saved
        return {"no_odds": refusal.message}
    return {
        "attacker": odds.attacker,
        "defender": odds.defender,
        "draw": odds.draw,
        "margin": odds.margin,
        "turns": odds.expected_turns,
        "losses": {it: start.standing[it] - odds.expected_standing[it] for it in SIDES},
        "own_bonuses": {it: own_points(tally, it, 1) for it in SIDES},
    }
