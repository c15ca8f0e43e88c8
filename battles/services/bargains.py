"""The goods, captives and hostages that go with terms, and whose word they need."""

from battles.access import require_captain
from battles.models import Offer, Topic
from battles.rules.sides import SIDES, Side, enemy_of
from battles.selectors.waiting import houses_to_agree
from battles.services.defeats import strongest_force
from ledgers.access import holds, may_act_for
from ledgers.bundles import Bundle
from ledgers.models import House
from ledgers.services.deliveries import Purse, describe
from ledgers.services.exchanges import exchange, require_deliverable
from ledgers.services.journal import Journal
from ledgers.services.records import record_if_standing_in
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.notices.services import notify, notify_staff


def houses_for(actor: Member, topic: Topic, side: Side) -> dict[Side, House]:
    """Who would pay and be paid, if the actor offered terms for `side`.

    Each side's leading House does, but a captain who holds only an ally deals for that ally.
    """
    houses = {it: strongest_force(topic, it).house for it in SIDES}
    if not may_act_for(Viewer(actor), houses[side]):
        largest_first = sorted(topic.forces_on(side), key=lambda it: (-it.ships, -it.men))
        own = (it.house for it in largest_first if holds(actor, it.house))
        houses[side] = next(own, houses[side])
    return houses


def purse_of(topic: Topic, side: Side, house: House, outcome: str = "") -> Purse:
    """A House pays from its forces here, then from what else it can reach."""
    present = topic.forces_on(side)
    here = sorted((it for it in present if it.house == house), key=lambda it: (-it.ships, -it.men))
    surrendering = [it for it in here if outcome == f"{side}_surrenders" and not it.is_garrison]
    forfeit = [it for it in surrendering if it.is_fleet or it.aboard]  # a prize, with its cargo
    if side == "defender" and Offer(topic=topic, outcome=outcome).yields_castle:
        forfeit += [it for it in here if it.is_garrison]
    return Purse(
        house,
        forfeit=forfeit,
        at_hand=here,
        is_cut_off=any(it.is_besieged and it not in forfeit for it in here),
        surrendering=surrendering,
        allies=[it.house for it in present],
        claim=topic.claim,
    )


def promise(offer: Offer, actor: Member, side: Side, bundle: Bundle, *, field: str) -> str:
    """Adds what one side would hand over to a new offer, and returns that in words."""
    topic, giver, receiver = offer.topic, offer.houses[side], offer.houses[enemy_of(side)]
    if side == offer.on and not may_act_for(Viewer(actor), giver):
        raise Refusal.forbidden("You hold no House on this side, so you can hand nothing over.")
    require_deliverable(actor, purse_of(topic, side, giver, offer.outcome), bundle, field=field)
    offer.promises_data[side] = bundle.model_dump(mode="json")
    if side == offer.on:
        give_word(offer, actor, side)
    is_to_an_ally = receiver != topic.party(enemy_of(side)).house
    return f"{giver} hands over {describe(bundle)}{f' to {receiver}' if is_to_an_ally else ''}."


def require_payable(
    topic: Topic, side: Side, bundle: Bundle, actor: Member, *, accepting: bool, field: str = ""
) -> None:
    """For programs written against the first release. The site asks in `promise` and `pay`."""
    purse = purse_of(topic, side, strongest_force(topic, side).house)
    require_deliverable(actor, purse, bundle, field=field, accepting=accepting)


def give_word(offer: Offer, actor: Member, side: Side) -> None:
    offer.agreed_by[side] = actor.username
    did = f"agreed to hand over {describe(offer.promises[side])}, in {offer.topic}"
    record_if_standing_in(actor, offer.houses[side], did, offer)


def ask_the_holders(offer: Offer, actor: Member) -> None:
    for house in houses_to_agree(offer):
        news = f"{offer.topic}: the terms need your word for {house}. {offer.promises_text}"
        if holders := house.holders.all():
            notify(holders, news, offer.get_absolute_url(), but=actor, key=offer.topic.notice_key)
        else:
            notify_staff(news, offer.get_absolute_url(), but=actor)


def require_say(actor: Member, offer: Offer, side: Side) -> None:
    """Besides the captain, whoever would pay for a side can call its terms off."""
    if not (side in offer.promises and holds(actor, offer.houses[side])):
        require_captain(actor, offer.topic, side)


def require_holder_of_either(actor: Member, offer: Offer) -> None:
    if not actor.is_staff and not any(holds(actor, it) for it in offer.houses.values()):
        raise Refusal.forbidden("Only a holder of a House that these terms name can agree to them.")


def pay(journal: Journal, offer: Offer, actor: Member) -> None:
    topic, promises = offer.topic, offer.promises
    if not promises:
        return
    for side, house in offer.houses.items():
        if house not in {it.house for it in topic.forces_on(side)}:
            message = f"{house} is no longer on that side, so these terms cannot be carried out."
            raise Refusal("left_the_side", f"{message} Offer new ones.")
    for side, house in offer.awaited_houses.items():
        if not may_act_for(Viewer(actor), house):
            raise Refusal("not_agreed", f"A holder of {house} must agree to these terms first.")
        give_word(offer, actor, side)
    offer.save()
    attacker, defender = (
        (purse_of(topic, side, offer.houses[side], offer.outcome), promises.get(side, Bundle()))
        for side in SIDES
    )
    exchange(journal, actor, attacker, defender, offer.at)
