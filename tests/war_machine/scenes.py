"""Finding what a move needs, or making it. What exists is preferred, so that features cross."""

from itertools import count

from django.db.models import Q

from battles.models import Engagement, Topic
from battles.rules.sides import SIDES
from battles.selectors.waiting import awaited_consents, unconfirmed_sides
from ledgers.models import Castle, Character, Dragon, Force, House, Movement, Place
from tests.cast import fresh
from tests.war_machine.site import Refused, Site


class Scenes(Site):
    def __init__(self, *details):
        super().__init__(*details)
        self.numbers = count(1)
        self.dice, self.starts_afresh = None, False  # set for each move

    def name(self, word):
        return f"{word} {next(self.numbers)}"

    def chance(self, odds):
        return self.dice.random() < odds

    def maybe(self, rows, odds=0.8):
        if self.starts_afresh and odds < 1:
            return None
        rows = list(rows.order_by("pk") if hasattr(rows, "order_by") else rows)
        return self.dice.choice(rows) if rows and self.chance(odds) else None

    def any(self, rows):
        if (row := self.maybe(rows, 1)) is None:
            raise Refused("There is nothing to choose from")
        return row

    def made(self, model, action, *subject, **body):
        return model.objects.get(pk=self.do(action, *subject, **body)["id"])

    # Who acts

    def holder(self, house):
        return self.maybe(house.holders.all(), 1) if self.chance(0.9) else None

    def commander(self, force):
        return fresh(force).lent_to or self.holder(force.house)

    def captain(self, topic, side):
        return fresh(topic).party(side).captain

    # The ledgers

    def house(self, *but):
        return self.any(
            House.objects.filter(is_extinct=False).exclude(pk__in=[it.pk for it in but])
        )

    def land(self, but=None):
        return self.any(Place.objects.exclude(terrain="sea").exclude(pk=but and but.pk))

    def castle(self, **wanted):
        """One that is at peace, and has men."""
        at_peace = _with(Force.objects.filter(claim=None), "men")
        found = self.maybe(Castle.objects.filter(garrison__in=at_peace, **wanted), 1)
        return found or self.new_castle(wanted.get("garrison__house") or self.house())

    def seat(self, house):
        """It moves its seat, if that is not at peace."""
        if not (seat := fresh(house).seat) or seat.garrison.claim:
            self.do("EditHouse", house, seat=(seat := self.castle(garrison__house=house)))
        return seat

    def new_castle(self, house):
        place = self.made(
            Place, "AddPlace", name=self.name("Keep"), region=self.cast.south, terrain="coast"
        )
        goods = {"food": self.dice.choice([0, 300]), "gold": 400, "scorpions": 1}
        folk = {"men": self.dice.randint(200, 3_000), "smallfolk": self.dice.choice([0, 500])}
        castle = self.made(
            Castle, "AddCastle", house, place=place, siege_level=1, goods=goods, **folk
        )
        self.do("SetYields", castle, goods={"food": 20, "gold": 30})
        return castle

    def army(self, house=None, place=None, odds=0.8):
        found = self.maybe(_with(_idle("army", house, place), "men"), odds)
        return found or self.new_army(house or self.house(), place or self.land())

    def new_army(self, house, place, men=None):
        goods = {"gold": 200, "food": 50, "scorpions": self.dice.randint(0, 3)}
        size = men or self.dice.randint(100, 6_000)
        return self.made(Force, "AddForce", house, kind="army", place=place, size=size, goods=goods)

    def fleet(self, house=None, place=None, odds=0.8):
        found = self.maybe(_with(_idle("fleet", house, place), "ships"), odds)
        return found or self.new_fleet(house or self.house(), place or self.cast.ford)

    def new_fleet(self, house, place, ships=None):
        new = {"size": ships or self.dice.randint(20, 60), "goods": {"gold": 150}}
        return self.made(Force, "AddForce", house, kind="fleet", place=place, **new)

    def laden(self, fleet):
        """With an army aboard that has a character or a dragon."""
        army = self.new_army(fleet.house, fleet.place, self.dice.randint(1, 40 * fleet.ships))
        self.dice.choice([self.character, self.dragon])(army)
        self.do("Board", army, by=self.commander(army), fleet=fleet)
        return fleet

    def laden_fleet(self, house=None):
        return self.laden(self.fleet(house, self.cast.ford, odds=0.3))

    def dragon(self, force):
        size = self.dice.choice(["teenage", "large"])
        return self.made(Dragon, "AddDragon", force, name=self.name("Wyrm"), size=size)

    def character(self, force):
        """A free one of its House, who is with it."""
        if found := force.characters.filter(state="free", house=force.house, claim=None).first():
            return found
        new = {"name": self.name("Ser"), "house": force.house, "player": self.holder(force.house)}
        character = self.made(Character, "AddCharacter", **new)
        self.do("EditCharacter", character, force=force)
        return fresh(character)

    def captives(self, force, of_house):
        """Some of the men of that House whom the force holds, as a form takes them."""
        if of_house not in fresh(force).captives:
            self.do("AdjustForce", force, resource="captives", change=300, of_house=of_house)
        return {of_house.slug: self.dice.randint(1, fresh(force).captives[of_house])}

    def captive(self, force, of_house):
        if found := force.characters.filter(state="captive", house=of_house).first():
            return found
        character = self.made(Character, "AddCharacter", name=self.name("Ser"), house=of_house)
        self.do("EditCharacter", character, force=force, state="captive")
        return fresh(character)

    def part_of(self, force):
        force, dice = fresh(force), self.dice
        counted = "ships" if force.is_fleet else "men"
        gold = force.amounts.get("gold", 0)
        return {
            counted: dice.randint(1, max(1, force.amounts.get(counted, 0) // dice.choice([1, 3]))),
            "goods": {"gold": dice.randint(0, gold)} if gold else {},
            "captives": {it.slug: dice.randint(0, men) for it, men in force.captives.items()},
            "dragons": [it for it in force.dragons.all() if self.chance(0.5)],
            "characters": [it for it in force.characters.all() if self.chance(0.5)],
        }

    def ask_to_move(self, force, place, **more):
        more["is_secret"] = self.chance(0.3)
        by = self.commander(force)
        return self.made(Movement, "RequestMovement", force, by=by, destination=place, **more)

    def pending(self):
        if found := self.maybe(Movement.objects.filter(state="pending", is_retreat=False)):
            return found
        force = self.castle().garrison if self.chance(0.5) else self.army()
        part = self.part_of(force) if force.is_garrison or self.chance(0.5) else {}
        return self.ask_to_move(force, self.land(but=force.place), **part)

    def on_the_road(self):
        marches = Movement.objects.filter(state="accepted", is_retreat=False, force__kind="army")
        if not (movement := self.maybe(marches)):
            self.do("AcceptMovement", movement := self.pending(), days=self.dice.choice([1, 9]))
        return fresh(movement)

    # Topics

    def open(self, kind, place, attackers, defenders, **more):
        for side, forces in zip(SIDES, (attackers, defenders), strict=True):
            more[f"{side}s"] = forces
            if kind != "siege":
                with_them = Q(force__in=forces) | Q(force__aboard__in=forces)
                more[f"{side}_commanders"] = list(Character.objects.filter(with_them, state="free"))
        more["is_hidden"] = self.chance(0.25)
        return self.made(Topic, "OpenTopic", kind=kind, place=place, **more)

    def new_field(self, *, hurried=False, is_allied=False, **more):
        place, first = self.cast.ford, self.house()
        attacker = self.army(first, self.land(but=place) if hurried else place, odds=0.6)
        defenders = [self.army(self.house(first), place, odds=0.6)]
        if is_allied or self.chance(0.3):
            defenders.append(self.army(self.house(first, defenders[0].house), place))
        if self.chance(0.6):
            self.character(attacker)
        if self.chance(0.3):
            self.dragon(defenders[0])
        if hurried:
            self.do("AcceptMovement", self.ask_to_move(attacker, place), days=9)
        return self.open("field", place, [attacker], defenders, **more)

    def new_naval(self, *, is_uneven=False):
        sea, port, house = self.cast.sea, self.cast.ford, self.house()
        foe = self.house(house)
        enemy = self.new_fleet(foe, sea, 200) if is_uneven else self.fleet(foe, sea)
        fleet = self.new_fleet(house, port, 9) if is_uneven else self.fleet(house, port)
        voyage = self.ask_to_move(self.laden(fleet), sea)
        self.do("AcceptMovement", voyage, days=self.dice.choice([0, 2]))
        return self.open("naval", sea, [enemy], [fleet])

    def new_siege(self, **more):
        castle = self.castle()
        men = castle.garrison.men * 2 + self.dice.randint(1, 999)
        besiegers = self.new_army(self.house(castle.house), castle.place, men)
        return self.open("siege", castle.place, [besiegers], [], **more)

    def siege(self, typed_dice=False):
        """One in which either side may strike."""
        quiet = Topic.objects.filter(state="besieged", typed_dice=typed_dice)
        quiet = quiet.filter(castle__blockade__is_paused=False).exclude(
            engagements__stage="fighting"
        )
        return self.maybe(quiet, 0.9) or self.new_siege(typed_dice=typed_dice)

    def storm(self):
        siege = self.new_siege()
        self.do(
            "AdjustForce", siege.forces_on("attacker")[0], resource=self.cast.rams.slug, change=1
        )
        self.do("Assault", siege, by=self.captain(siege, "attacker"))
        return self.any(siege.engagements.filter(occasion="storm"))

    def unfought(self, kind="field"):
        """A battle in which no die has been rolled."""
        waiting = _battles(kind).filter(stage="tally", turns=None, typed_dice=False)
        if found := self.maybe(waiting, 0.9):
            return found
        if kind == "storm":
            return self.storm()
        return (self.new_naval() if kind == "naval" else self.new_field()).engagements.get()

    def confirmed(self, battle):
        for command in awaited_consents(fresh(battle)):
            self.do("AnswerForCommander", command, by=command.character.player, consents=True)
        for side in unconfirmed_sides(battle) if fresh(battle).stage == "tally" else ():
            by = self.captain(battle.topic, side)
            self.do("ConfirmTally", battle, by=by, side=side, version=battle.tally_version.version)
        return fresh(battle)

    def running(self, kind=None):
        """A battle that is between two turns. With no kind, it may be a siege's."""
        begun = _battles(kind).filter(stage__in=["tally", "fighting"], typed_dice=False)
        battle = self.confirmed(self.maybe(begun, 0.9) or self.unfought(kind or "field"))
        if battle.next_turn == 1 or battle.opening_roll:
            self.do("PlayTurn", battle, turn=battle.next_turn)
        return self.any(Engagement.objects.filter(pk=battle.pk, stage="fighting"))

    def settled(self, kind):
        """One whose defender has retreated, lost its castle, or sunk with its passengers."""
        if kind == "naval":
            battle = self.confirmed(self.new_naval(is_uneven=True).engagements.get())
            self.do("PlayTurn", battle, turn=1, to_the_end=True)
        else:
            battle, action = self.running(kind), "Retreat" if kind == "field" else "Surrender"
            self.do(action, battle, side="defender", turn=battle.next_turn)
        return fresh(battle)


def _idle(kind, house, place):
    idle = Force.objects.active().filter(kind=kind, claim=None, aboard=None)
    return idle.filter(**{name: it for name, it in (("house", house), ("place", place)) if it})


def _with(forces, resource):
    return forces.filter(stocks__resource=resource, stocks__amount__gt=0)


def _battles(kind):
    battles = Engagement.objects.exclude(state_data=None)
    if kind == "storm":
        return battles.filter(occasion=kind)
    return battles.filter(topic__kind=kind) if kind else battles
