"""A correction lasts, and reaches no further than it must."""

import json

from tests.war_machine.state import differences

UNTOUCHED = ("castle", "blockade", "character", "dragon", "house", "claim", "movement")
RESHAPING = ("Reinforce", "WithdrawForces", "TurnCloak")


def hold(step, reached):
    if step.action == "Correct":
        _the_same_result_changes_nothing(step, reached)
    elif step.action in RESHAPING:
        _bonuses_outlast_a_change_of_shape(step)


def _the_same_result_changes_nothing(step, reached):
    battle = step.subject
    if "size" in step.body or _result(step.before, battle) != _result(step.after, battle):
        reached["a correction that changed the result"] += 1
        return
    changes = differences(_ledgers(step.before), _ledgers(step.after))
    changes += [f"entry {it}" for it in step.new("entry") if it["change"] or it["toll"]]
    news = [it["text"] for it in step.new("notice")]
    changes += [f"notice “{it}”" for it in news if "corrected" not in it]
    assert not changes, f"A correction changed no result, but changed {changes}"
    reached[f"a correction that left a {battle.stage} {battle.occasion or battle.kind} alone"] += 1


def _result(state, battle):
    """Who stands at the end of each phase, how it ended, and whom the God's Coin killed."""
    row = state["engagement"][battle.pk]
    phases = [it["end_state_data"] for it in state.rows("tallyversion", engagement_id=battle.pk)]
    stored = [row["state_data"], row["fates_data"], *filter(None, phases)]
    return row["stage"], [json.loads(it) for it in stored]


def _ledgers(state):
    ends = ("state", "result", "outcome", "claim_id")
    return {table: state[table] for table in UNTOUCHED} | {
        "force": {it["id"]: it for it in state.rows("force", is_disbanded=False)},
        "stock": {pk: it for pk, it in state["stock"].items() if it["amount"]},
        "topic": {pk: {name: it[name] for name in ends} for pk, it in state["topic"].items()},
    }


def _bonuses_outlast_a_change_of_shape(step):
    def bonuses(state):
        tally_versions = state.rows("tallyversion", engagement_id=step.subject.pk)
        tally = json.loads(max(tally_versions, key=lambda it: it["version"])["tally_data"])
        return [
            (tally[side]["royal"], sorted(it["amount"] for it in tally[side]["modifiers"]))
            for side in ("attacker", "defender")
        ]

    was, now = bonuses(step.before), bonuses(step.after)
    assert was == now, f"{step.action} changed Royal and the bonuses from {was} to {now}"
