"""Battles on land and at sea, from the line-up to the settlement."""

from datetime import timedelta

from battles.dice.source import COIN
from battles.dice.typed import list_name
from battles.models import Modifier, Offer, Topic
from battles.rules.sides import SIDES
from tests.cast import fresh
from tests.war_machine.deck import draws


@draws("OpenTopic", "new_field", spare=True)
@draws("OpenTopic", "new_naval", spare=True)
@draws("OpenTopic", "new_siege", spare=True)
def open_a_topic(war, scene):
    getattr(war, scene)()


@draws("ChangeLineup")
def drop_a_force_from_the_lineup(war):
    topic = war.new_field(hurried=True)
    battle, other = topic.engagements.get(), war.army(topic.party("attacker").house, topic.place)
    sides = {"attackers": [other], "attacker_commanders": []}
    war.do("ChangeLineup", battle, version=battle.tally_version.version, **sides)


@draws("EditTopic")
def name_the_retreats(war):
    war.do("EditTopic", war.unfought().topic, defender_retreats_to=war.cast.cove)


@draws("CallOff")
def call_off(war):
    war.do("CallOff", war.new_field(hurried=True))


@draws("HideTopic", times=2)
def hide_a_topic(war):
    topic = war.maybe(Topic.objects.all()) or war.new_field()
    war.do("HideTopic", topic, is_hidden=not topic.is_hidden)


@draws("AddModifier", spare=True)
def add_a_modifier(war):
    mud = {"side": war.dice.choice(SIDES), "name": war.name("Mud"), "amount": -3}
    return war.made(Modifier, "AddModifier", war.unfought(), **mud)


@draws("RemoveModifier")
def remove_a_modifier(war):
    war.do("RemoveModifier", add_a_modifier(war))


@draws("TakeCommand AnswerForCommander")
def name_a_commander(war):
    battle = war.unfought()
    character = war.character(battle.topic.forces_on("defender")[0])
    war.do("TakeCommand", battle, side="defender", character=character)
    command = battle.commands.get(character=character)
    war.do("AnswerForCommander", command, by=character.player, consents=war.chance(0.7))


@draws("AnswerForGood")
def answer_for_good(war):
    battle = war.unfought()
    character = war.character(battle.topic.forces_on("defender")[0])
    war.do("TakeCommand", battle, side="defender", character=character)
    war.do("AnswerForGood", character, by=character.player, answer="always")


@draws("ChooseWhoRolls")
def leave_it_to_the_site(war):
    battle = war.running()
    for side in SIDES:
        war.do("ChooseWhoRolls", battle, side=side, rolls_for_me=True)
    war.wait(timedelta(seconds=5))


@draws("ConfirmTally", spare=True)
def confirm(war):
    war.confirmed(war.unfought())


@draws("Roll")
def roll(war):
    battle = war.running()
    for _ in range(war.dice.randint(1, 3)):
        battle = fresh(battle)
        by = war.captain(battle.topic, battle.to_roll)
        war.do("Roll", battle, by=by, side=battle.to_roll, turn=battle.next_turn)


@draws("PlayTurn", None, times=2)
@draws("PlayTurn", "naval", spare=True)
def play_to_the_end(war, kind):
    battle = war.running(kind)
    war.do("PlayTurn", battle, turn=battle.next_turn, to_the_end=True)


@draws("Surrender", "Surrender", spare=True)
@draws("Retreat", "Retreat", spare=True)
@draws("StandingOrder", "StandingOrder")
def leave_the_field(war, action):
    battle, side = war.running(), war.dice.choice(SIDES)
    order = {"retreat_at": battle.state.standing[side] - 1} if action == "StandingOrder" else {}
    by = war.captain(battle.topic, side)
    war.do(action, battle, by=by, side=side, turn=battle.next_turn, **order)


@draws("Reinforce", "field", spare=True)
@draws("Reinforce", "naval", spare=True)
def reinforce(war, kind, battle=None):
    battle, side = battle or war.running(kind), war.dice.choice(SIDES)
    raise_one = war.fleet if kind == "naval" else war.army
    more = raise_one(battle.topic.forces_on(side)[0].house, battle.topic.place)
    war.do("Reinforce", battle, turn=battle.next_turn, side=side, forces=[more])


@draws("WithdrawForces")
def withdraw(war):
    battle = war.running()
    war.do("WithdrawForces", battle, turn=battle.next_turn, forces=[_afoot(war, battle)])


@draws("OrderAlly")
def withdraw_on_an_order(war):
    house, ford = war.house(), war.cast.ford
    ally = war.house(house)
    allies = [war.new_army(it, ford) for it in (house, ally)]
    enemy = war.new_army(war.house(house, ally), ford)
    battle = war.confirmed(war.open("field", ford, allies, [enemy]).engagements.get())
    war.do("OrderAlly", battle, turn=1, house=ally, withdraw_at=allies[1].men)
    war.do("PlayTurn", battle, turn=1)


@draws("TurnCloak")
def betray(war):
    battle = war.running()
    war.do("TurnCloak", battle, turn=battle.next_turn, house=_afoot(war, battle).house)


def _afoot(war, battle):
    return war.any(battle.forces.active().filter(aboard=None).exclude(kind="garrison"))


@draws("TypeTurn TypeCoins")
def fight_with_the_forums_dice(war):
    house, ford = war.house(), war.cast.ford
    sides = [[war.new_army(it, ford)] for it in (house, war.house(house))]
    commander = war.character(sides[0][0])
    battle = war.confirmed(war.open("field", ford, *sides, typed_dice=True).engagements.get())
    war.do("TypeTurn", battle, turn=1, clash_attacker="20, 20, 20", clash_defender="1, 1, 1")
    if fresh(battle).stage == "fighting":
        war.do("Surrender", battle, side="defender", turn=2)
    war.do("TypeCoins", battle, **{list_name(COIN, commander.name): war.dice.choice(["HH", "TT"])})


@draws("TypeDuel")
def duel_with_the_forums_dice(war):
    topic = war.new_field(typed_dice=True)
    offer = war.made(Offer, "Challenge", topic, side="attacker", stakes="surrender")
    war.do("AcceptOffer", offer)
    war.do("TypeDuel", offer.duel, duel_attacker="9, 9, 9", duel_defender="2, 2, 2")
