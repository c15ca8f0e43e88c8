"""Each side of a deal or of terms gets what it was promised, on a holder's word."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from battles.models import Offer
from battles.rules.sides import enemy_of
from tests.war_machine.state import is_people, less, people_of


@dataclass(frozen=True)
class Promise:
    """As it was typed into the offer, between the Houses that the offer named."""

    giver: int
    receiver: int
    things: dict
    characters: list
    castles: list


class Promises:
    def __init__(self, reached):
        self.reached = reached
        self.made = {}  # by table and id
        self.words = defaultdict(set)  # by offer: the Houses whose holders, or staff, have agreed

    def hold(self, step):
        before, subject = step.before, step.subject
        if isinstance(subject, Offer):
            self.words[subject.pk] |= _houses_spoken_for(step)
        match step.action:
            case "ProposeDeal":
                houses = subject.pk, before.house_called(step.body["partner"])
                self.made["deal", step.answer["id"]] = _promises(step, *houses)
            case "OfferTerms":
                houses = _offerer(step), _leader(step, enemy_of(step.body["side"]))
                self.made["offer", step.answer["id"]] = _promises(step, *houses)
                self.words[step.answer["id"]] |= _houses_spoken_for(step)
        for (table, pk), promises in self.made.items():
            was, now = (it[table].get(pk, {}).get("state") for it in (before, step.after))
            if was != now == "accepted":
                self._carried_out(step, table, pk, promises)

    def _carried_out(self, step, table, pk, promises):
        beaten = _surrendered(step.before, step.before[table][pk]) if table == "offer" else []
        _things_changed_hands(step, promises, beaten)
        for it in promises:
            _names_changed_hands(step, it)
            if table == "offer" and (it.things or it.characters or it.castles):
                assert it.giver in self.words[pk], f"No holder of its House agreed to {it}"
            given = {
                "goods or men": it.things,
                "a character": it.characters,
                "a castle": it.castles,
            }
            self.reached.update(f"{table} that gave {what}" for what in given if given[what])


def _promises(step, proposer, partner):
    def promise(prefix, giver, receiver):
        captives = step.body.get(f"{prefix}_captives", {}).items()
        things = {people_of(step.before.house_called(slug)): men for slug, men in captives}
        things |= step.body.get(f"{prefix}_goods", {})
        names = (step.body.get(f"{prefix}_{it}", []) for it in ("characters", "castles"))
        return Promise(giver, receiver, things, *names)

    return [promise("give", proposer, partner), promise("ask", partner, proposer)]


def _leader(step, side):
    return step.before.rows("party", topic_id=step.subject.pk, side=side)[0]["house_id"]


def _offerer(step):
    """The leading House, unless the captain holds only an ally, and so deals for that."""
    before, side = step.before, step.body["side"]
    present = before.rows("participant", topic_id=step.subject.pk, side=side, has_left=False)
    houses = [_leader(step, side), *(before.house_of(it["force_id"]) for it in present)]
    return next((it for it in houses if it in _houses_spoken_for(step)), houses[0])


def _houses_spoken_for(step):
    if step.actor.is_staff:
        return set(step.before["house"])
    return {it["house_id"] for it in step.before.rows("house_holders", member_id=step.actor.pk)}


def _surrendered(before, offer):
    side, _, does = offer["outcome"].partition("_")
    present = before.rows("participant", topic_id=offer["topic_id"], side=side, has_left=False)
    return [it["force_id"] for it in present if does == "surrenders"]


def _things_changed_hands(step, promises, beaten):
    """What each House gains is exact, unless it is left open which of its forces pays."""
    before, after = step.before, step.after
    least, most = defaultdict(Counter), defaultdict(Counter)

    def passes(giver, receivers, thing, at_least, at_most):
        least[giver][thing] -= at_most
        most[giver][thing] -= at_least
        for it in receivers:
            least[it][thing] += at_least
            most[it][thing] += at_most

    for it in promises:
        for thing, amount in it.things.items():
            passes(it.giver, [it.receiver], thing, amount, amount)
    paid = {it.giver: it.things for it in promises}
    for pk, castle in before["castle"].items():
        old, new = before.holder_of(pk), after.holder_of(pk)
        stores = before.held_by({castle["garrison_id"]}) if old != new else {}
        for thing in stores.keys() - {people_of(old), "dragons"}:
            left = max(0, stores[thing] - paid.get(old, {}).get(thing, 0))
            # The captives of a garrison that surrenders are the victor's, whoever gets the castle.
            is_spoil = beaten and is_people(thing)
            passes(old, [new], thing, 0 if is_spoil else left, stores[thing])
    for force in beaten:
        house, row = before.house_of(force), before["force"][force]
        for thing, amount in before.held_by({force}).items():
            if is_people(thing) or row["kind"] == "fleet" or row["aboard_id"]:
                passes(house, before["house"].keys() - {house}, thing, 0, amount)

    for house, row in before["house"].items():
        gain = less(after.held_by_house(house), before.held_by_house(house))
        for thing in {**gain, **least[house]}:
            got, due = gain.get(thing, 0), (least[house][thing], most[house][thing])
            message = f"{row['name']} gained {got} {thing}, and was due {due}, by {promises}"
            assert due[0] <= got <= due[1], message


def _names_changed_hands(step, promise):
    after = step.after
    for pk in promise.castles:
        assert after.holder_of(pk) == promise.receiver, f"Castle {pk} did not pass, by {promise}"
    for it in (after["character"][pk] for pk in promise.characters):
        if it["house_id"] == promise.receiver:
            assert it["state"] == "free", f"{it['name']} was not freed, by {promise}"
        else:
            held_by = it["state"] == "captive" and after.house_of(it["force_id"])
            assert held_by == promise.receiver, f"{it['name']} was not handed over, by {promise}"
