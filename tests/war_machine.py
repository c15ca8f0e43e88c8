"""A Hypothesis state machine that plays a war. A refusal is an answer; any other error is not."""

from datetime import timedelta
from itertools import count
from random import Random
from unittest.mock import patch

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from battles.models import Engagement, Topic
from battles.rules.mending import Mending
from battles.rules.sides import SIDES
from battles.rules.tally import Modifier
from battles.services import (
    assaults,
    corrections,
    parley,
    reshaping,
    sieges,
    tallies,
    turns,
    unsettling,
)
from battles.services.lineups import Lineup
from ledgers.bundles import Bundle
from ledgers.models import Castle, Claim, Deal, Entry, Force, House, Movement, Place, Stock
from ledgers.parts import Part
from ledgers.services import adjustments, deals, movements, shipping, timekeeping
from tests.audited import faults
from tests.cast import fresh
from warroom.errors import Refusal
from warroom.world.models import World

OUTCOMES = ("peace", "attacker_retreats", "defender_surrenders")
# Not integers(), which borrows numbers from our source: any edit would change the seeded wars.
SEEDS = st.tuples(*[st.booleans()] * 16).map(lambda bits: sum(on << i for i, on in enumerate(bits)))


class War(RuleBasedStateMachine):
    """Hypothesis draws a seed for each step, and the step is chosen among those now possible.

    Left to pick among the steps itself, it switches most of them off in each war, and a few
    short wars then settle nothing.
    """

    def __init__(self, cast, reached):
        super().__init__()
        self.cast, self.reached, self.by_staff = cast, reached, cast.by_staff
        self.steps = count()
        self.war = transaction.atomic()  # the db fixture is shared between examples
        self.war.__enter__()
        # A war that is played again must meet the same dice.
        secrets = (f"{number:064x}" for number in count())
        self.patches = [
            patch(f"battles.services.{module}.new_secret", lambda: next(secrets))
            for module in ("engagements", "lineups")
        ]
        for it in self.patches:
            it.start()

    def teardown(self):
        for it in self.patches:
            it.stop()
        try:
            if not transaction.get_rollback():
                settled = Engagement.objects.filter(stage="settled")
                self.reached.update(f"settled {it.kind}" for it in settled)
        finally:
            transaction.set_rollback(True)
            self.war.__exit__(None, None, None)

    @initialize(seed=SEEDS)
    def set_the_rules(self, seed):
        self.seed, dice = seed, Random(seed)
        self.cast.rule(
            unit_percent=dice.choice([20, 35, 60]),
            hunger_percent=dice.choice([10, 50]),
            failed_assault_percent=dice.choice([0, 10]),
            allied_losses=dice.choice(["proportional", "equal"]),
            retreat_days=dice.choice([0, 1]),
            wall_dice=dice.choice([1, 2]),
        )

    @rule(seed=SEEDS)
    def step(self, seed):
        self.dice = Random(f"{self.seed}:{next(self.steps)}:{seed}")
        step, *subject = self.dice.choice(self._possible())
        note(f"# {step.__name__}{tuple(map(str, subject))}")
        try:
            step(*subject)
        except Refusal as refusal:
            self.reached[f"refused: {refusal.code}"] += 1

    @invariant()
    def the_audit_is_clean(self):
        assert faults() == []

    @invariant()
    def every_man_is_accounted_for(self):
        """Men are standing, captive or dead. Only staff make more, or take any away."""
        men = ["men", "captives"]
        living = Stock.objects.filter(resource__in=men).aggregate(it=Sum("amount"))["it"]
        standing = Entry.objects.filter(resource__in=men, posting__undone_by=None)
        explained = (
            standing.filter(posting__cause="adjustment")
            | standing.filter(detail="miscounted")
            | standing.filter(toll="dead")
            | Entry.objects.filter(resource__in=men, toll="starved")
        )
        assert living == explained.aggregate(it=Sum("change"))["it"]

    @invariant()
    def nothing_is_held_by_what_is_over(self):
        going_on = [
            *Topic.objects.exclude(state__in=Topic.OVER),
            *Movement.objects.filter(state__in=Movement.UNDER_WAY),
        ]
        held_by = Claim.objects.values_list("url", flat=True)
        assert sorted(held_by) == sorted(it.get_absolute_url() for it in going_on)
        assert not Stock.objects.filter(force__is_disbanded=True, amount__gt=0).exists()

    def _possible(self):
        """Each step with its subject, listed as many times as it is likely."""
        topics = list(Topic.objects.exclude(state="void"))
        going_on = [it for it in topics if not it.is_over]
        steps = [(self.march,), (self.end_a_day,), (self.propose_a_deal,)]
        if len(going_on) < 2:
            steps += [(self.open_field,), (self.open_naval,), (self.open_siege,)] * 2
        steps += [(self.decide, it) for it in Movement.objects.filter(state="pending")] * 3
        steps += [(self.answer, it) for it in Deal.objects.filter(state="open").order_by("pk")] * 3
        steps += [(self.void, self.dice.choice(topics))] if topics else []
        for topic in going_on:
            if topic.state == "besieged":
                steps += [(self.besiege, topic)] * 6 + [(self.end_a_day,)]
            if topic.state in ("besieged", "tally"):
                steps += [(self.parley, topic)] * 2
        battles = Engagement.objects.exclude(state_data=None).exclude(stage="void").order_by("pk")
        for battle in battles:
            if battle.stage == "tally":
                steps += [(self.confirm, battle)] * 10 + [(self.edit_the_tally, battle)]
            elif battle.stage == "fighting":
                steps += [(self.play, battle)] * 10 + [(self.interrupt, battle)] * 5
        return steps + [(self.correct, it) for it in battles if it.has_rolled][-2:] * 2

    def _do(self, service, **arguments):
        done = service(**{"actor": self.cast.staff, **arguments})
        self.reached[service.__name__] += 1
        return done

    def _any(self, rows):
        if not (rows := list(rows)):
            raise Refusal("nothing_to_choose", "")
        return self.dice.choice(rows)

    def _houses(self, number):
        return self.dice.sample(list(House.objects.order_by("pk")), number)

    def _army(self, house, place):
        """Veterans, if any are there, so that one battle's results feed the next."""
        free = house.forces.active().filter(kind="army", place=place, claim=None, aboard=None)
        if veterans := free.first():
            return veterans
        size, goods = self.dice.randint(1, 9_000), {"scorpions": self.dice.randint(0, 2)}
        army = adjustments.add_force(
            house=house, kind="army", place=place, size=size, goods=goods, **self.by_staff
        )
        if self.dice.random() < 0.3:
            self.cast.dragon(f"Dragon {Force.objects.count()}", army, "teenage")
        return army

    # The ledgers

    def march(self):
        force = self._any(Force.objects.active().filter(claim=None))
        part = Part(men=self.dice.randint(1, 9_000)) if force.is_garrison else None
        place = self._any(Place.objects.order_by("pk"))
        self._do(movements.request_movement, force=force, destination=place, part=part)

    def decide(self, movement):
        if self.dice.random() < 0.2:
            self._do(movements.reject_movement, movement=movement, **self.by_staff)
            return
        arrives_at = timezone.now() + timedelta(days=self.dice.choice([0, 0, 1]))
        way = {"arrives_at": arrives_at, "destination": self.cast.ford}
        self._do(movements.accept_movement, movement=movement, **way)

    def end_a_day(self):
        # A day passes for those on the road too. The next write lands them.
        Movement.objects.filter(state="accepted").update(arrives_at=timezone.now())
        self._do(timekeeping.advance_day, day=World.load().day, **self.by_staff)

    def propose_a_deal(self):
        house, partner = self._houses(2)
        held = Stock.objects.filter(force__house=house, of_house=partner, amount__gt=0).first()
        gives = Bundle(captives={partner.slug: held.amount}) if held else Bundle()
        asks = Bundle(goods={"gold": self.dice.randint(1, 300)})
        self._do(deals.propose_deal, house=house, partner=partner, gives=gives, asks=asks)

    def answer(self, deal):
        self._do(self.dice.choice([deals.accept_deal] * 3 + [deals.refuse_deal]), deal=deal)

    # Topics

    def open_field(self):
        ford = self.cast.ford
        first, *others = (self._army(it, ford) for it in self._houses(self.dice.choice([2, 3])))
        commander = self.cast.character(f"Ser {next(self.steps)}", fresh(first.house))
        commander.force, commander.place = first, None
        commander.save()
        self.cast.open(Lineup([first], [commander]), others)

    def open_naval(self):
        fleets = [self.cast.fleet(it, self.dice.randint(1, 120)) for it in self._houses(2)]
        army = self._army(fleets[1].house, self.cast.ford)
        if army.men <= 100 * fleets[1].ships:
            self._do(shipping.board, army=army, fleet=fleets[1])
        self.cast.open(fleets[:1], fleets[1:], kind="naval")

    def open_siege(self):
        castle = self._any(Castle.objects.filter(blockade=None).order_by("pk"))
        house = self._any(House.objects.exclude(pk=castle.house.pk).order_by("pk"))
        self.cast.stock(castle.garrison, men=self.dice.randint(1, 5_000), food=50)
        self.cast.open([self._army(house, castle.place)], [], place=castle.place, siege=True)

    def besiege(self, topic):
        side = self.dice.choice(SIDES)
        match self.dice.choice(["assault"] * 4 + ["raid", "archers", "sally", "relief", "end"]):
            case "assault":
                self._do(assaults.assault, topic=topic)
            case "raid":
                self._do(assaults.loose_dragons, topic=topic, side="attacker")
            case "archers":
                self._do(assaults.call_archers, topic=topic)
            case "sally":
                self._do(assaults.sally, topic=topic)
            case "relief":
                relief = [self._army(topic.castle.house, topic.place)]
                self._do(assaults.relieve, topic=topic, forces=relief, with_sally=side == SIDES[0])
            case "end":
                self._do(sieges.give_up, topic=topic, side=side)

    def parley(self, topic):
        asking = {"topic": topic, "side": self.dice.choice(SIDES)}
        if self.dice.random() < 0.3:
            offer = self._do(parley.offer_terms, outcome=self.dice.choice(OUTCOMES), **asking)
        else:
            stakes = self.dice.choice(["honour", "retreat", "surrender"])
            offer = self._do(parley.challenge, stakes=stakes, **asking)
        self._do(parley.accept_offer, offer=offer)

    def void(self, topic):
        self._do(unsettling.void_topic, topic=topic, **self.by_staff)

    # Battles

    def confirm(self, battle):
        self.cast.confirm(battle)

    def edit_the_tally(self, battle):
        mud = {"side": self.dice.choice(SIDES), "name": "Mud", "amount": self.dice.randint(-9, 9)}
        self._do(tallies.add_modifier, battle=battle, **mud, **self.by_staff)

    def play(self, battle):
        seen = {"battle": battle, "turn": battle.next_turn}
        if self.dice.random() < 0.2:
            self._do(turns.roll, side=battle.to_roll, **seen)
        else:
            self._do(turns.play_turns, to_the_end=self.dice.random() < 0.4, **seen)

    def interrupt(self, battle):
        seen, side = {"battle": battle, "turn": battle.next_turn}, self.dice.choice(SIDES)
        force = self._any(battle.topic.forces_on(side))
        match self.dice.choice(["surrender", "retreat", "order", "join", "withdraw", "betray"]):
            case "order":
                self._do(turns.set_standing_order, side=side, retreat_at=force.men // 2, **seen)
            case "join":
                more = [self._army(force.house, battle.topic.place)]
                self._do(reshaping.reinforce, side=side, forces=more, **seen, **self.by_staff)
            case "withdraw":
                self._do(reshaping.withdraw, forces=[force], **seen, **self.by_staff)
            case "betray":
                self._do(reshaping.turn_cloak, house=force.house, **seen, **self.by_staff)
            case how:
                self._do(turns.leave_field, side=side, how=how, **seen)

    def correct(self, battle):
        side, from_turn = self.dice.choice(SIDES), self.dice.randint(1, battle.next_turn)
        if self.dice.random() < 0.7:
            change = {"bonus": (side, Modifier(name="Missed", amount=self.dice.randint(1, 30)))}
        else:
            line = self._any(battle.sheet.roster.sides[side].forces)
            change = {"sizes": {line.force_id: self.dice.randint(1, 2 * (line.ships or line.men))}}
        self._do(
            corrections.correct,
            battle=battle,
            revision=battle.revision,
            turn=battle.next_turn,
            mending=Mending(from_turn=from_turn, **change),
            commit=self.dice.random() < 0.9,
            **self.by_staff,
        )
