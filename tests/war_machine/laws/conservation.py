"""Men, ships and goods appear and vanish only for the causes that may make them."""

import json
from collections import Counter, defaultdict
from math import ceil

from tests.war_machine.state import CLOCK, is_people, less, people_of

DAYS = (CLOCK, "AdvanceDay", "ReleaseClock")


class Conservation:
    def __init__(self):
        self.costs = defaultdict(Counter)  # by topic: what it has taken out of the world

    def hold(self, step):
        topic = step.topic
        if step.action in DAYS:
            self._days(step)
        elif step.action == "VoidTopic":
            cost = less(self.costs.pop(topic.pk, {}), {})
            assert step.gain == cost, f"A void gave back {step.gain}, of a topic that cost {cost}"
        elif step.action == "Correct":
            self._correction(step, topic)
        elif topic:
            self._fight(step, topic)
        else:
            made = less(_made_by(step), {})
            assert step.gain == made, f"{step.action} made {step.gain}, and should make {made}"

    def _fight(self, step, topic):
        """Nothing appears. Only the dead vanish, and cargo when ships sink."""
        dead = _tolled(step, "dead")
        lost = less(_tolled(step, "starved"), step.gain)
        cargo = less(lost, less({}, dead))
        may_sink = topic.kind == "naval" and all(
            amount > 0 and not is_people(it) and it not in ("ships", "dragons")
            for it, amount in cargo.items()
        )
        assert not cargo or may_sink, f"{step.action} lost {lost}, but its dead are {dead}"
        self.costs[topic.pk].update(lost)

    def _correction(self, step, topic):
        """It changes what the topic cost, which is never less than nothing."""
        miscounted = Counter()
        if force := step.body.get("force"):
            is_fleet = step.before["force"][force]["kind"] == "fleet"
            thing = "ships" if is_fleet else people_of(step.before.house_of(force))
            miscounted[thing] = step.body["size"] - _first_counted(step, force)
        miscounted.update(_tolled(step, "starved"))
        self.costs[topic.pk].update(lost := less(miscounted, step.gain))
        assert min(self.costs[topic.pk].values(), default=0) >= 0, f"A correction lost {lost}"
        goods = [it for it in lost if not is_people(it)]
        assert topic.kind == "naval" or not goods, f"A correction on land lost {lost}"

    def _days(self, step):
        """Castles yield, eat and starve, levies come of age, and hunger may end a battle.

        Upkeep is spent, and deserters with no pool are gone. Taxes and payments make nothing.
        """
        lawful = Counter()
        castles = [*step.before["castle"].values(), *step.after["castle"].values()]
        yields = {it["garrison_id"]: json.loads(it["yields"]) for it in castles}
        for entry in step.new("entry"):
            force, resource, change = entry["force_id"], entry["resource"], entry["change"]
            if not change:
                continue
            cause = step.after["posting"][entry["posting_id"]]["cause"]
            is_daily = cause == "daily" and (
                resource == "levy"
                or change == yields[force].get(resource)
                or (resource == "food" and change < 0)
            )
            starves = entry["toll"] == "starved" or (cause, resource) == ("hunger", "smallfolk")
            is_spent = cause == "upkeep" and any(step.before.rows("upkeep", resource=resource))
            has_no_pool = step.before["house"][entry["house_id"]]["levy_cap"] is None
            is_gone = is_spent or starves or (cause == "desertion" and has_no_pool)
            if is_daily or (change < 0 and (is_gone or entry["toll"] == "dead")):
                lawful[step.after.thing_in(entry)] += change
            if entry["toll"] == "dead":
                self.costs[_topic_holding(step.before, force)][step.after.thing_in(entry)] -= change
        lawful = less(lawful, {})
        assert step.gain == lawful, f"Time made {step.gain}, and accounts for {lawful}"


def _made_by(step):
    """Worked out from what was asked for. Most actions make nothing, and end nothing."""
    body, subject, before = step.body, step.subject, step.before
    match step.action:
        case "AddForce":
            counted = "ships" if body["kind"] == "fleet" else people_of(subject.pk)
            return {counted: body["size"], **body["goods"]}
        case "AddCastle":
            folk = {people_of(subject.pk): body["men"], "smallfolk": body["smallfolk"]}
            return folk | body["goods"]
        case "AdjustForce":
            whose = body.get("of_house") and before.house_called(body["of_house"])
            row = {"force_id": subject.pk, "resource": body["resource"], "of_house_id": whose}
            return {before.thing_in(row): body["change"]}
        case "SetLevy":
            return {people_of(subject.pk): body["pool"] - _levy_of(before, subject.pk)}
        case "ChangeHouses" | "ChangeHousesBySheet":
            return _posted(step.after, step.after["housebatch"][step.answer["id"]]["posting_id"])
        case "UndoBatch":
            return less({}, _posted(before, subject.posting_id))
        case "AddDragon":
            return {"dragons": 1}
        case "EditDragon":
            was_dead = before["dragon"][subject.pk]["state"] == "dead"
            return {"dragons": was_dead - (body["state"] == "dead")}
        case "Buy":
            prices = [it for it in before["price"].values() if it["resource"] in body["goods"]]
            costs = (ceil(body["goods"][it["resource"]] * it["gold"] / it["lot"]) for it in prices)
            return {**body["goods"], "gold": -sum(costs)}
        case "ApprovePetition":
            executed = subject.captives.captives.items()
            return {people_of(before.house_called(slug)): -men for slug, men in executed}
        case "Extinguish":
            return _made_by_extinction(before, subject.pk, body.get("forces_to"))
    return {}


def _posted(state, posting):
    made = Counter()
    for entry in state.rows("entry", posting_id=posting):
        made[state.thing_in(entry)] += entry["change"]
    return made


def _made_by_extinction(before, house, heir):
    """Its people under arms or in chains pass to the heir. With none, its baggage is lost too."""
    people = before.totals[people_of(house)]
    made = {people_of(house): -people}
    if heir:
        return made | {people_of(before.house_called(heir)): people - _levy_of(before, house)}
    own = before.rows("force", house_id=house)
    afield = before.held_by({it["id"] for it in own if it["kind"] != "garrison"})
    return made | {it: -amount for it, amount in afield.items() if not is_people(it)}


def _levy_of(state, house):
    pools = state.rows("stock", resource="levy")
    return sum(it["amount"] for it in pools if state.house_of(it["force_id"]) == house)


def _tolled(step, toll):
    found = Counter()
    for entry in step.new("entry"):
        if entry["toll"] == toll and entry["change"]:
            found[step.after.thing_in(entry)] += entry["change"]
    return found


def _topic_holding(state, force):
    claim = state["force"][force]["claim_id"]
    return next(pk for pk, it in state["topic"].items() if claim and it["claim_id"] == claim)


def _first_counted(step, force):
    """In the tally that the battle's first turn was fought under, before the step."""
    tally_versions = step.before.rows("tallyversion", engagement_id=step.subject.pk, first_turn=1)
    roster = json.loads(max(tally_versions, key=lambda it: it["version"])["roster_data"])
    lines = (line for side in roster["sides"].values() for line in side["forces"])
    return next(it["ships"] or it["men"] for it in lines if it["force_id"] == force)
