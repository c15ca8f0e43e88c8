"""Two Houses and a member of staff who fight over one field, and keep their own accounts."""

import time
from collections import Counter
from datetime import UTC, datetime, timedelta

SIDES = ("attacker", "defender")
PATIENCE = 240  # seconds, for what the worker is to play


class Front:
    def __init__(self, client, plan):
        self.client, self.dice = client, client.dice
        self.staff, self.field, self.sides = plan["staff"], plan["field"], plan["sides"]
        # By what the site acknowledged:
        self.men_lost, self.gold_gained = Counter(), Counter()  # by side
        self.turns, self.digests = {}, {}  # by topic
        self.left_alone = 0  # battles
        self.tourneys = {}  # each one's digest

    def fight_a_round(self):
        """The worker plays a tourney and a battle, beside one that is played by hand."""
        tourney, prize = self._announce_a_tourney()
        self.fight_a_battle()
        self.fight_a_battle(is_left_alone=True)
        ended = self._wait_for(tourney, lambda it: it["state"] == "finished")
        self.tourneys[ended["id"]] = ended["digest"]
        (champion,) = (it["name"] for it in ended["entrants"] if it["entries"][0]["place"] == 1)
        self.gold_gained["attacker"] -= prize
        self.gold_gained.update({it: prize for it in SIDES if self.sides[it]["knight"] == champion})

    def _announce_a_tourney(self):
        """A guest who wins it rides off with the prize."""
        client, prize = self.client, self.dice.randint(1, 5)
        tourney = self._as(
            "attacker",
            "tourneys/new/",
            name=client.mark,
            host=self.sides["attacker"]["house"],
            place=self.field,
            good="gold",
            events=["joust"],
            joust_stakes="blunted",
            joust_prize=prize,
            closes_at=(datetime.now(UTC) + timedelta(days=1)).isoformat(),
            round_every="1 second",
        )
        path, knights = f"tourneys/{tourney['id']}/", [it["knight"] for it in self.sides.values()]
        names = "\n".join([*knights, "Ser Hugh", "Ser Arlan"])
        client.write(f"{path}entrants/new/", self.staff, names=names, events=["joust"])
        self._as("attacker", f"{path}start/")
        return path, prize

    def fight_a_battle(self, is_left_alone=False):
        client = self.client
        men = {side: self.dice.randint(2_000, 4_000) for side in SIDES}
        armies = {f"{side}s": [self._march(side, men[side])] for side in SIDES}
        self._pay(*self.dice.sample(SIDES, 2))
        topic = client.write("topics/", self.staff, place=self.field, title=client.mark, **armies)
        path = f"topics/{topic['id']}/"
        self._as("attacker", f"{path}posts/new/", body=client.mark)
        for side in SIDES:
            self._as(side, f"{path}engagements/1/confirm/", side=side, version=1)

        play = self._leave_alone if is_left_alone else self._play
        battle, surrendered = play(path, topic["id"])
        assert topic["title"] in client.page(topic["url"])
        assert len(client.read(f"{path}turns/", self.staff)["results"]) == self.turns[topic["id"]]
        if self.dice.random() < 0.15:
            client.write(f"{path}void/", self.staff, reason=client.mark)
            return
        self.digests[topic["id"]] = battle["digest"]
        for side in SIDES:
            self.men_lost[side] += men[side] - (side != surrendered) * battle["standing"][side]

    def _as(self, side, path, /, **body):
        return self.client.write(path, self.sides[side]["token"], **body)

    def _march(self, side, men):
        order = {"destination": self.field, "men": men, "note": self.client.mark}
        asked = self._as(side, f"forces/{self.sides[side]['garrison']}/move/", **order)
        path = f"movements/{asked['id']}/"
        self.client.write(f"{path}accept/", self.staff, days=self.dice.choice([0, 0.1, 1]))
        return self.client.read(path, self.staff)["force"]

    def _pay(self, giver, taker):
        gold = self.dice.randint(1, 5)
        terms = {"partner": self.sides[taker]["house"], "give_goods": {"gold": gold}}
        path = f"houses/{self.sides[giver]['house']}/deals/new/"
        deal = self._as(giver, path, text=self.client.mark, **terms)
        self._as(taker, f"deals/{deal['id']}/accept/")
        self.gold_gained.update({giver: -gold, taker: gold})

    def _leave_alone(self, path, topic):
        for side in SIDES:
            self._as(side, f"{path}engagements/1/who-rolls/", side=side, rolls_for_me=True)
        ended = self._wait_for(path, lambda it: it["engagements"][0]["stage"] == "settled")
        battle = ended["engagements"][0]
        self.turns[topic] = battle["next_turn"] - 1
        self.left_alone += 1
        return battle, None

    def _wait_for(self, path, is_over):
        give_up_at = time.time() + PATIENCE
        while not is_over(answer := self.client.read(path, self.staff)):
            assert time.time() < give_up_at, f"The worker never finished {path}"
            time.sleep(0.5)
        return answer

    def _play(self, path, topic):
        """To the end. Each read must show exactly the rolls that were acknowledged."""
        moves, rolls, surrendered = f"{path}engagements/1/", 0, None
        while True:
            battle = self.client.read(path, self.staff)["engagements"][0]
            turn, side = battle["next_turn"], battle["to_roll"]
            assert turn == rolls // 2 + 1, f"Topic {topic} is at turn {turn} after {rolls} rolls"
            if battle["stage"] == "settled":
                self.turns[topic] = rolls // 2
                return battle, surrendered
            whim = self.dice.random() if rolls % 2 == 0 else 1
            if whim < 0.1 and rolls:
                how = self.dice.choice(["surrender", "retreat"])
                self._as(side, f"{moves}{how}/", side=side, turn=turn)
                surrendered = side if how == "surrender" else None
            elif whim < 0.5:
                self.client.write(f"{moves}play/", self.staff, turn=turn)
                rolls += 2
            else:
                self._as(side, f"{moves}roll/", side=side, turn=turn)
                rolls += 1
