"""Holding the database to what the clients were told, once they have all stopped."""

import hashlib
import json
from collections import Counter

from tests.faults.realm import DAILY_GOLD, DAY, GOLD, MEN, TAX_PERCENT

# Where a write's mark is stored, by the field that carried it.
_MARKS = {
    "note": "SELECT note FROM ledgers_movement",
    "title": "SELECT title FROM battles_topic",
    "body": "SELECT body FROM battles_remark",
    "name": "SELECT name FROM tourneys_tourney",
    "text": "SELECT text FROM ledgers_deal",
}
_HELD = (
    "SELECT slug, sum(amount) FROM ledgers_stock JOIN ledgers_force force ON force.id = force_id"
    " JOIN ledgers_house house ON house.id = force.house_id WHERE resource = %s GROUP BY slug"
)
_MISCOUNTED_ARRIVALS = (
    "SELECT movement.id FROM ledgers_movement movement"
    " LEFT JOIN ledgers_posting posting ON posting.url = '/movements/' || movement.id || '/'"
    " LEFT JOIN ledgers_entry ON posting_id = posting.id AND detail LIKE '% has arrived at %'"
    " WHERE state = 'arrived' GROUP BY movement.id HAVING count(seq) <> 1"
)


def discrepancies(rows, fronts):
    writes = [write for front in fronts for write in front.client.acknowledged]
    receipts = dict(rows("SELECT key, answer FROM world_receipt"))
    yield from _compare("The answer", {_digest(it.key): it.answer for it in writes}, receipts)
    for field, query in _MARKS.items():
        sent = Counter(it.key for it in writes if field in it.body)
        yield from _compare("The rows", sent, Counter(mark for (mark,) in rows(query) if mark))

    turns = {topic: count for front in fronts for topic, count in front.turns.items()}
    played = "SELECT topic_id, count(*) FROM battles_turn JOIN battles_engagement battle"
    played += " ON battle.id = engagement_id GROUP BY topic_id"
    yield from _compare("The turns", turns, dict(rows(played)))
    digests = {topic: digest for front in fronts for topic, digest in front.digests.items()}
    proofs = rows("SELECT topic_id, proof_data FROM battles_engagement WHERE stage = 'settled'")
    yield from _compare("The proof", digests, {topic: _digest(proof) for topic, proof in proofs})
    digests = {pk: digest for front in fronts for pk, digest in front.tourneys.items()}
    proofs = rows("SELECT id, proof_data FROM tourneys_tourney")
    yield from _compare("The tourney", digests, {pk: _digest(proof) for pk, proof in proofs})

    tax = DAILY_GOLD * TAX_PERCENT // 100
    income = {"attacker": DAILY_GOLD + tax, "defender": DAILY_GOLD - tax}
    ((days,),) = rows("SELECT day FROM world_world")
    men, gold = dict(rows(_HELD, "men")), dict(rows(_HELD, "gold"))
    for front in fronts:
        for side, known in front.sides.items():
            house = known["house"]
            due = MEN - front.men_lost[side], GOLD + days * income[side] + front.gold_gained[side]
            yield from _compare("Men and gold", {house: due}, {house: (men[house], gold[house])})
    ends = [due_at for (due_at,) in rows("SELECT due_at FROM ledgers_day ORDER BY number")]
    if [(end - ends[0]) / DAY for end in ends] != list(range(days)):
        yield f"The {days} days did not end once each, a day apart."
    for (movement,) in rows(_MISCOUNTED_ARRIVALS):
        yield f"Movement {movement} did not arrive exactly once."


def unexcused_failures(fronts, outages):
    for front in fronts:
        for began, ended, what in front.client.failures:
            if not any(began <= end and start <= ended for start, end in outages):
                yield f"{what}, though the web process and PostgreSQL were both up."


def committed_unanswered(rows, writes):
    """How many of these writes, all cut off, the site had done before the client tried again."""
    done_at = dict(rows("SELECT key, at FROM world_receipt"))
    return sum(done_at[_digest(it.key)].timestamp() < it.cut_off_at for it in writes)


def _compare(what, told, stored):
    for key in {**told, **stored}:
        if told.get(key) != stored.get(key):
            yield f"{what} of {key}: acknowledged {told.get(key)}, stored {stored.get(key)}."


def _digest(value):
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
