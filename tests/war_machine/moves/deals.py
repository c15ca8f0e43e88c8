"""Trade, ransoms and terms."""

from contextlib import suppress

from battles.models import Offer
from battles.rules.sides import SIDES, enemy_of
from ledgers.models import Deal, Petition
from tests.cast import fresh
from tests.war_machine.deck import draws
from tests.war_machine.site import Refused


@draws("SetPrice")
def set_a_price(war):
    war.do("SetPrice", resource="food", gold=war.dice.randint(1, 5), lot=3)


@draws("Buy")
def buy(war):
    castle, goods = war.castle(), {"food": war.dice.randint(1, 50), "ships": war.dice.randint(1, 3)}
    war.do("Buy", castle, by=war.holder(castle.house), goods=goods)


@draws("SendGoods")
def send(war):
    army = war.army()
    goods = {"gold": war.dice.randint(1, 200)}
    war.do("SendGoods", army, by=war.holder(army.house), house=war.house(), goods=goods)


@draws("Release", "Release")
@draws("AskToExecute", "AskToExecute")
def dispose_of_captives(war, action):
    gaol = war.army()
    foe = next(iter(gaol.captives), None) or war.house(gaol.house)
    chosen = {"captives": war.captives(gaol, foe), "characters": [war.captive(gaol, foe)]}
    done = war.do(action, gaol.house, by=war.holder(gaol.house), **chosen)
    if action == "AskToExecute":
        war.do("ApprovePetition", Petition.objects.get(pk=done["id"]))


def _bundle(war, prefix, kind, force, receiver):
    """Something of that kind which the force's House can hand over."""
    house = fresh(force.house)
    match kind:
        case "goods":
            value = {"gold": war.dice.randint(1, 150)}
        case "captives":
            value = war.captives(force, receiver if war.chance(0.5) else war.house(house))
        case "characters":
            whose = receiver if war.chance(0.5) else war.house(house)
            value = [war.character(force) if war.chance(0.3) else war.captive(force, whose)]
        case "castles":
            value = [war.seat(house)]
    return {f"{prefix}_{kind}": value}


@draws("ProposeDeal", "goods", "captives", times=2, spare=True)
def propose(war, gives, asks):
    ours = war.castle().garrison
    partner = war.house(ours.house)
    theirs = war.army(partner)
    bundles = _bundle(war, "give", gives, ours, partner)
    bundles |= _bundle(war, "ask", asks, theirs, ours.house)
    by = None if partner.is_hidden else war.holder(ours.house)  # only staff know what it has
    return war.made(Deal, "ProposeDeal", ours.house, by=by, partner=partner, **bundles)


@draws("AcceptDeal", "castles", "goods", spare=True)
@draws("AcceptDeal", "goods", "castles")
@draws("AcceptDeal", "characters", "castles")
@draws("AcceptDeal", "captives", "castles")
@draws("AcceptDeal", "characters", "goods", spare=True)
def strike_a_deal(war, gives, asks):
    deal = propose(war, gives, asks)
    war.do("AcceptDeal", deal, by=war.holder(deal.partner))


@draws("AcceptDeal", "AcceptDeal", times=2, spare=True)
@draws("RefuseDeal", "RefuseDeal")
@draws("WithdrawDeal", "WithdrawDeal")
def answer_an_old_deal(war, action):
    deal = war.maybe(Deal.objects.filter(state="open")) or propose(war, "captives", "goods")
    war.do(action, deal, by=war.holder(deal.proposer if action == "WithdrawDeal" else deal.partner))


def offer(war, topic, side, gives, outcome):
    own = next(it for it in topic.forces_on(side) if it.house == topic.party(side).house)
    bundles = _bundle(war, "give", gives, own, topic.party(enemy_of(side)).house)
    if war.chance(0.5):
        bundles["ask_goods"] = {"gold": war.dice.randint(1, 100)}
    by = war.captain(topic, side)
    return war.made(Offer, "OfferTerms", topic, by=by, side=side, outcome=outcome, **bundles)


def accept(war, terms):
    war.do("AcceptOffer", terms, by=war.captain(terms.topic, terms.to_side))


@draws("AcceptOffer", "field", "castles", "peace")
@draws("AcceptOffer", "field", "characters", "defender_retreats", spare=True)
@draws("AcceptOffer", "field", "captives", "attacker_surrenders", spare=True)
@draws("AcceptOffer", "naval", "goods", "defender_surrenders")
@draws("AcceptOffer", "siege", "goods", "defender_retreats")
@draws("AcceptOffer", "siege", "goods", "defender_surrenders", spare=True)
@draws("AcceptOffer", "siege", "characters", "goes_on")
def agree_terms(war, kind, gives, outcome):
    topic = war.siege() if kind == "siege" else war.unfought(kind).topic
    accept(war, offer(war, topic, "attacker", gives, outcome))


@draws("AcceptOffer")
def agree_terms_after_an_ally_joins(war):
    battle = war.unfought()
    topic, led_by = battle.topic, battle.topic.party("attacker").house
    terms = offer(war, topic, "attacker", "goods", "peace")
    present = [it.house for side in SIDES for it in topic.forces_on(side)]
    ally = war.new_army(war.house(led_by, *present), topic.place, 20_000)
    attackers = [*topic.forces_on("attacker"), ally]
    war.do("ChangeLineup", battle, version=battle.tally_version.version, attackers=attackers)
    accept(war, terms)


@draws("OfferTerms AgreeToTerms")
def a_borrower_is_asked_for_the_lenders_gold(war):
    topic, borrower = war.unfought().topic, war.cast.reader
    lender, asks = topic.party("defender").house, {"ask_goods": {"gold": 40}}
    war.do("Lend", topic.forces_on("defender")[0], member=borrower)
    war.do("EditTopic", topic, defender_captain=borrower)
    with suppress(Refused):
        accept(war, offer(war, topic, "defender", "castles", "peace"))
    terms = war.made(Offer, "OfferTerms", topic, side="attacker", outcome="peace", **asks)
    with suppress(Refused):
        accept(war, terms)
    war.do("AgreeToTerms", terms, by=war.holder(lender))
    accept(war, terms)


@draws("OfferTerms", spare=True)
def an_ally_offers_terms(war):
    topic = war.new_field(is_allied=True)
    ally = min(topic.forces_on("defender"), key=lambda it: it.men).house
    war.do("EditTopic", topic, defender_captain=war.any(ally.holders.all()))
    accept(war, offer(war, topic, "defender", "goods", "peace"))


@draws("RefuseOffer", "RefuseOffer")
@draws("WithdrawOffer", "WithdrawOffer")
def drop_terms(war, action):
    terms = offer(war, war.unfought().topic, war.dice.choice(SIDES), "goods", "peace")
    side = terms.to_side if action == "RefuseOffer" else terms.on
    war.do(action, terms, by=war.captain(terms.topic, side))


@draws("Challenge", "field", spare=True)
@draws("Challenge", "siege")
def single_combat(war, kind):
    topic = war.siege() if kind == "siege" else war.unfought(kind).topic
    side, stakes = war.dice.choice(SIDES), war.dice.choice(["honour", "retreat", "surrender"])
    by = war.captain(topic, side)
    accept(war, war.made(Offer, "Challenge", topic, by=by, side=side, stakes=stakes))
