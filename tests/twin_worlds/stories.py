"""One realm, and two stories of it that differ only in what is hidden.

What the manual lets an outsider learn is the same in both, and its words stand beside it. All else
differs, through `pick`, or happens in the second story alone. So no difference is allowed.
"""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from battles.models import Revision
from battles.rolls.models import Roll
from battles.rolls.services import rolling
from battles.rules.corrections import Correction
from battles.services import (
    corrections,
    declarations,
    lineups,
    parley,
    tallies,
    turns,
    voiding,
    wars,
)
from battles.services.secrecy import hide_topic
from battles.tourneys.services import duels, entering, hosting
from ledgers.bundles import Bundle
from ledgers.models import Movement, Posting
from ledgers.parts import Part
from ledgers.services import (
    adjustments,
    castles,
    characters,
    deals,
    economy,
    levies,
    movements,
    petitions,
    realm,
    regrouping,
    secrecy,
    succession,
)
from tests.cast import Cast, fresh
from warroom.accounts.models import Member
from warroom.notices.models import Delivery, Webhook


class Realm(Cast):
    """Tully and Greyjoy are hidden. Tywin is their rival, and the borrower has Tully's men."""

    def __init__(self):
        super().__init__()
        self.edmure, self.borrower = map(Member.objects.create_user, ("edmure", "borrower"))
        self.tully.holders.add(self.edmure)
        self.frey = self.house("Frey", self.south, "The Twins", 1)
        self.greyjoy = self.house("Greyjoy", self.south, "Pyke", 2)
        self.east, self.west = self.place("East"), self.place("West")
        secrecy.hide_ledgers(every=False, houses=[self.tully, self.greyjoy], **self.by_staff)
        self.rule(retreat_days=3)  # one that arrived would be seen where it stands
        economy.set_price(actor=self.staff, resource="food", gold=1)
        Webhook.objects.create(name="The world's", address="never sent to")

        self.lent, at_war = self.raise_army(self.tully, 500), self.raise_army(self.tully, 400)
        for force in (self.lent, at_war):
            regrouping.lend(actor=self.edmure, force=force, member=self.borrower)
        self.lions = self.raise_army(self.lannister, 600)
        self.character("Jaime", self.lannister, force=self.lions)
        # "A public topic shows its tally, even for a House whose ledger is hidden."
        self.public = self.open([self.raise_army(self.lannister, 300)], [at_war]).topic
        self.war = wars.save_war(
            actor=self.staff,
            name="War",
            first_houses=[self.stark, self.tully],
            second_houses=[self.frey, self.greyjoy],
            topics=[self.public],
        )

    def raise_army(self, house, men, place=None, **more):
        place = place or self.ford
        return adjustments.add_force(
            house=house, kind="army", place=place, size=men, **more, **self.by_staff
        )


class Story:
    """`seen` are the ids of what some outsider may read, and `secret` of what none may."""

    def __init__(self, cast, *, is_second):
        self.cast, self.is_second, self.by_staff = cast, is_second, cast.by_staff
        self.seen, self.secret = defaultdict(list), defaultdict(list)
        self.seen["forces"] += [cast.lent.pk, cast.lions.pk]
        self.seen["topics"] += [cast.public.pk]
        self.seen["wars"] += [cast.war.pk]
        self.seen["castles"] += [cast.lannister.seat_id, cast.frey.seat_id]
        self.seen["places"] += [cast.ford.pk, cast.east.pk, cast.frey.seat.place_id]

        # Ids are handed out in order, so whatever makes a public one comes first.
        self.trade_with_a_hidden_house()
        self.a_mystery_knight()
        self.a_secret_march()
        self.a_hidden_siege()
        self.a_hidden_battle()
        self.a_battle_that_is_hidden_afterwards()
        cast.end_days()  # for the map's replay
        if is_second:
            self.a_hidden_houses_own_affairs()
            self.a_hidden_battle_of_hidden_houses()
            self.a_declaration_between_hidden_houses()
            self.a_challenge_within_a_hidden_house()

    def pick(self, first, second):
        return second if self.is_second else first

    def trade_with_a_hidden_house(self):
        """They see "what a public House gave or got in a deal with a hidden one"."""
        cast, pick, tully = self.cast, self.pick, fresh(self.cast.tully)
        # The map shows that a castle stands at a place, but not whose it is.
        seat, _ = (
            castles.add_castle(
                house=house,
                place=place,
                siege_level=pick(2, 5),
                men=pick(800, 1_900),
                goods={"gold": pick(100, 250), "food": 90},
                **self.by_staff,
            )
            for house, place in (
                (tully, pick(cast.east, cast.west)),
                (cast.greyjoy, pick(cast.west, cast.east)),
            )
        )
        realm.save_house(house=tully, seat=seat, **self.by_staff)
        name, place = pick("Pay chest", "Baggage"), pick(cast.west, cast.east)
        army = cast.raise_army(tully, 70, place, name=name, goods={"gold": pick(400, 9_000)})
        adjustments.adjust(
            force=army,
            resource="captives",
            change=pick(60, 90),
            of_house=cast.lannister,
            **self.by_staff,
        )
        # Its own House is told where a captive is held, so this one's has no holder.
        cast.character("Olyvar", cast.frey, force=army, state="captive")
        since = Posting.objects.latest("pk").pk

        gives = Bundle(goods={"gold": 900}, captives={"lannister": 50})
        deal = deals.propose_deal(
            actor=cast.edmure,
            house=tully,
            partner=cast.lannister,
            gives=gives,
            asks=Bundle(goods={"food": 10}),
        )
        deals.accept_deal(actor=cast.tywin, deal=deal)
        rock, coin = cast.garrison(cast.lannister), {"gold": 1}
        economy.send_goods(actor=cast.tywin, force=rock, house=tully, goods=coin)
        economy.send_goods(actor=cast.edmure, force=army, house=cast.lannister, goods=coin)
        self.seen["deals"] += [deal.pk]
        self.seen["journal"] += Posting.objects.filter(pk__gt=since).values_list("pk", flat=True)
        cast.end_days()

    def a_mystery_knight(self):
        """Only the player and staff "know who it is, until a wound or the tourney's end"."""
        cast = self.cast
        knights = [cast.character(name, cast.stark) for name in ("Robb", "Arya")]
        tourney = hosting.announce(
            actor=cast.tywin,
            name="The Lion's Cup",
            place=cast.ford,
            host=cast.lannister,
            events=[hosting.Plan("joust", "blunted", 5)],
            closes_at=timezone.now() + timedelta(days=1),
        )
        masked = {"character": self.pick(*knights), "mystery_name": "The Laughing Tree"}
        entrant = entering.enter(actor=cast.ned, tourney=tourney, events=["joust"], **masked)
        self.seen["tourneys"] += [tourney.pk]
        self.seen["tourney-entrants"] += [entrant.pk]
        self.seen["characters"] += [it.pk for it in knights]

    def a_challenge_within_a_hidden_house(self):
        cast = self.cast
        first, second = (cast.character(name, cast.tully) for name in ("Marq", "Patrek"))
        duel = duels.challenge(actor=cast.edmure, challenger=first, opponent=second, stakes="sharp")
        self.secret["duels"] += [duel.pk]

    def a_secret_march(self):
        """They "can see that a force is under "secret orders" ... but not where or why"."""
        cast, pick = self.cast, self.pick
        march = movements.request_movement(
            actor=cast.ned,
            force=cast.garrison(cast.stark),
            destination=pick(cast.east, cast.west),
            part=Part(600),
            note=pick("By night", "By the river"),
            is_secret=True,
        )
        arrives_at = movements.after_days(pick(3, 8))
        movements.accept_movement(actor=cast.staff, movement=march, arrives_at=arrives_at)
        self.seen["forces"] += [march.force_id]
        self.secret["movements"] += [march.pk]

    def a_hidden_siege(self):
        """They "see that a castle is besieged"."""
        cast, pick, twins = self.cast, self.pick, self.cast.frey.seat.place
        besiegers = cast.raise_army(pick(cast.tully, cast.greyjoy), pick(900, 7_000), twins)
        title = pick("The long wait", "The ring of fires")
        cast.open([besiegers], [], place=twins, siege=True, title=title, is_hidden=True)

    def a_hidden_battle(self):
        """They can see that a force "has lost men, but not where or why"."""
        cast, pick = self.cast, self.pick
        battle = self._stark_meets_frey(title=pick("The ambush", "The raid"), is_hidden=True)
        mud = {"name": pick("Mud", "Fog"), "amount": pick(1, 2), "reason": pick("Rain", "Dawn")}
        tallies.add_modifier(actor=cast.staff, battle=battle, side="attacker", **mud)
        rolling.add_post(actor=cast.ned, topic=battle.topic, body=pick("Yield", "/roll d6 Never"))
        self.secret["rolls"] += Roll.objects.filter(topic=battle.topic).values_list("pk", flat=True)
        self._frey_is_beaten(battle)
        self.secret["topics"] += [battle.topic_id]

    def a_battle_that_is_hidden_afterwards(self):
        """A topic is hidden "with what it posts", by "a tick as it opens, or Hide this topic"."""
        battle = self._stark_meets_frey(title=self.pick("The brawl", "The rout"))
        self._frey_is_beaten(battle)
        Delivery.objects.filter(topic_id=battle.topic_id).delete()  # sent while it was public
        hide_topic(topic=battle.topic, is_hidden=True, **self.by_staff)

    def _stark_meets_frey(self, **details):
        cast = self.cast
        sides = [[cast.raise_army(it, 1_000)] for it in (cast.stark, cast.frey)]
        self.seen["forces"] += [sides[1][0].pk]
        return cast.open(*sides, typed_dice=True, war=cast.war, **details)

    def _frey_is_beaten(self, battle):
        cast, topic = self.cast, fresh(battle.topic)
        lineups.edit_topic(
            topic=topic,
            title=topic.title,
            thread_url="",
            captains={"attacker": cast.ned, "defender": None},
            retreats={"attacker": None, "defender": self.pick(cast.east, cast.west)},
            **self.by_staff,
        )
        cast.win_turn(cast.confirm(battle), clash_defender=self.pick([1, 2, 3], [4, 4, 4]))
        turns.leave_field(actor=cast.staff, battle=battle, side="defender", turn=2, how="retreat")
        self.secret["movements"] += [Movement.objects.latest("pk").pk]

    def a_hidden_houses_own_affairs(self):
        """Only its holders see "a ledger, with its journal, movements and characters"."""
        cast, tully, by_staff = self.cast, fresh(self.cast.tully), self.by_staff
        edmure, riverrun = cast.edmure, cast.tully.seat
        host = cast.raise_army(tully, 3_777, name="Hushed host")  # beside the borrower's
        fleet, dragon = cast.fleet(tully, 30), cast.dragon("Whisperwing", host)
        tom = cast.character("Shy Tom", tully, force=host)
        succession.name_heir(house=tully, head=tom, heir=None, **by_staff)
        cast.character("Late Lord", tully, state="dead")
        characters.add_character(actor=edmure, name="Hopeful", house=tully, player=edmure)
        unwanted = characters.add_character(actor=edmure, name="Nobody", house=tully, player=edmure)
        characters.decline_character(character=unwanted, **by_staff)

        cast.stock(riverrun.garrison, gold=50_000, scorpions=19, smallfolk=4_000)
        economy.set_yields(castle=riverrun, goods={"gold": 77}, **by_staff)
        economy.buy(actor=edmure, castle=riverrun, goods={"food": 33})
        levies.set_levy(house=tully, cap=90_000, pool=9_191, **by_staff)
        muster = {"actor": edmure, "house": tully, "castle": riverrun}
        granted, declined, waiting = (petitions.ask_to_muster(**muster, men=it) for it in (5, 6, 7))
        petitions.approve_petition(actor=cast.staff, petition=granted)
        petitions.decline_petition(petition=declined, **by_staff)
        movements.reject_movement(movement=cast.ask(tully, 11), **by_staff)
        march = cast.ask(tully, 12)
        movements.accept_movement(
            actor=cast.staff, movement=march, arrives_at=movements.after_days(2)
        )
        gift = {"gives": Bundle(goods={"gold": 9}), "asks": Bundle()}
        deal = deals.propose_deal(actor=edmure, house=tully, partner=cast.greyjoy, **gift)
        deals.accept_deal(actor=cast.staff, deal=deal)

        self.secret["forces"] += [host.pk, fleet.pk]
        self.secret["castles"] += [riverrun.pk]
        self.secret["characters"] += [tom.pk]
        self.secret["dragons"] += [dragon.pk]
        self.secret["petitions"] += [waiting.pk]
        self.secret["movements"] += [march.pk]
        self.secret["deals"] += [deal.pk]
        self.secret["journal"] += [Posting.objects.latest("pk").pk]

    def a_declaration_between_hidden_houses(self):
        cast, place = self.cast, self.cast.lannister.seat.place
        trout, krakens = (cast.raise_army(it, 300, place) for it in (cast.tully, cast.greyjoy))
        declaration = declarations.attack(actor=cast.edmure, force=trout, target=krakens)
        self.secret["declarations"] += [declaration.pk]

    def a_hidden_battle_of_hidden_houses(self):
        cast, staff = self.cast, self.cast.staff

        def meet():
            trout = cast.raise_army(cast.tully, 900)
            edwyn = cast.character(f"Edwyn {trout.pk}", cast.tully, force=trout)
            krakens = [cast.raise_army(cast.greyjoy, 800)]
            return cast.open(
                lineups.Lineup([trout], [edwyn]), krakens, is_hidden=True, war=cast.war
            )

        battle = cast.confirm(meet())
        turns.play_turns(actor=staff, battle=battle, turn=1)
        turns.leave_field(actor=staff, battle=battle, side="defender", turn=2, how="retreat")
        mending = {"mending": Correction(homeland=1), "commit": True}
        corrections.correct(battle=battle, revision=1, turn=2, **mending, **self.by_staff)
        voiding.void_topic(topic=meet().topic, **self.by_staff)

        waiting = meet()
        side = {"actor": cast.edmure, "side": "attacker"}
        offer = parley.offer_terms(topic=waiting.topic, outcome="peace", **side)
        self.secret["topics"] += [battle.topic_id]
        self.secret["revisions"] += [Revision.objects.get().pk]
        self.secret["offers"] += [offer.pk]
        self.secret["commands"] += [waiting.commands.get().pk]
