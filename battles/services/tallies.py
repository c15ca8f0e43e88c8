"""Drawing up the tally, and having it confirmed."""

from collections.abc import Collection

from battles.access import require_captain, require_on_side, require_player_of
from battles.models import Command, Dispute, Engagement, Modifier, TallyVersion, Topic
from battles.rules.roster import Roster
from battles.rules.sides import Side
from battles.rules.tally import Tally
from battles.selectors.drawing import draw_tally
from battles.selectors.waiting import awaited_consents, own_commanders, unconfirmed_sides
from battles.services.chronicle import (
    chronicle,
    log_if_standing_in,
    log_staff,
    record_for_side,
    record_staff,
    tell_sides,
)
from battles.services.engagements import (
    await_beacon,
    require_before_first_die,
    set_phrase,
    stop_awaiting_beacon,
)
from battles.services.waits import tell_what_waits
from ledgers.models import Character, House
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify, notify_staff
from warroom.world.lock import reread, write_lock
from warroom.world.models import signed_by


@write_lock()
def confirm_tally(
    *, actor: Member, battle: Engagement, side: Side, version: int, phrase: str = ""
) -> None:
    require_before_first_die(battle, version)
    require_captain(actor, battle.topic, side)
    drawn = battle.tally_version
    if drawn.confirmations.filter(side=side).exists():
        raise Refusal.stale(f"{battle.topic.name_of(side)} has already confirmed this tally.")
    disputes = drawn.disputes.filter(side=side, is_open=True)
    if other := disputes.exclude(actor=actor).first():
        raise Refusal("disputed", f"Staff must answer {other} before this side can confirm.")
    disputes.update(is_open=False)
    drawn.confirmations.create(side=side, **signed_by(actor))
    if phrase and battle.takes_phrases:
        set_phrase(battle, side, phrase)
    record_for_side(battle.topic, actor, side, f"confirmed version {version} of the tally")
    for command in own_commanders(actor, battle, side):
        battle.commands.filter(pk=command.pk).update(consented_by=actor.username)
        chronicle(battle.topic, actor, f"{command} will face the God's Coin")
    review(battle, actor)


@write_lock()
def dispute_tally(
    *, actor: Member, battle: Engagement, side: Side, version: int, note: str
) -> None:
    require_before_first_die(battle, version)
    topic = battle.topic
    require_on_side(actor, topic, side)
    battle.tally_version.disputes.create(side=side, note=note, **signed_by(actor))
    battle.tally_version.confirmations.filter(side=side).delete()
    chronicle(topic, actor, f"{topic.name_of(side)} disputed the tally: {note}")
    log_if_standing_in(topic, actor, side, "disputed the tally")
    notify_staff(f"{topic}: {actor} disputes the tally.", topic.get_absolute_url(), but=actor)
    review(battle, actor)


@write_lock()
def answer_dispute(*, actor: Member, dispute: Dispute, reason: str) -> None:
    """Rules that the tally stands. Changing the tally closes its disputes too."""
    require_staff(actor)
    reread(dispute)
    battle = dispute.tally_version.engagement
    require_before_first_die(battle, dispute.tally_version.version)
    if not dispute.is_open:
        raise Refusal.stale("This dispute has been answered.")
    dispute.is_open = False
    dispute.save()
    record_staff(battle.topic, actor, f"Answered {dispute}: the tally stands", reason)
    tell_sides(battle.topic, f"the tally stands. {reason}", but=actor, sides=(dispute.on,))
    tell_what_waits(battle.topic, actor)


@write_lock()
def answer_for_commander(*, actor: Member, command: Command, consents: bool) -> None:
    """A character who will not face the God's Coin leaves the tally."""
    require_player_of(actor, command.character)
    battle, topic = command.engagement, command.engagement.topic
    require_before_first_die(battle)
    summary = f"{command} will face the God's Coin" if consents else f"{command} will not command"
    chronicle(topic, actor, summary)
    if command.character.player != actor:
        log_staff(topic, actor, f"Answered for the player: {summary}")
        notify(
            [command.character.player], f"{actor} answered: {summary}.", topic.get_absolute_url()
        )
    if consents:
        battle.commands.filter(pk=command.pk).update(consented_by=actor.username)
        review(battle, actor)
    else:
        Character.objects.filter(pk=command.character_id).update(claim=None)
        command.has_left = True
        command.save()
        redraw(battle, actor)


@write_lock()
def add_modifier(
    *, actor: Member, battle: Engagement, side: Side, name: str, amount: int, reason: str
) -> Modifier:
    require_staff(actor)
    require_before_first_die(battle)
    if not amount:
        raise Refusal("no_change", "A modifier of 0 changes nothing.", field="amount")
    modifier = battle.modifiers.create(side=side, name=name, amount=amount, reason=reason)
    record_staff(battle.topic, actor, f"Gave {battle.topic.name_of(side)} {modifier}", reason)
    redraw(battle, actor)
    return modifier


@write_lock()
def remove_modifier(*, actor: Member, modifier: Modifier, reason: str) -> None:
    require_staff(actor)
    battle = modifier.engagement
    require_before_first_die(battle)
    party = battle.topic.name_of(modifier.on)
    record_staff(battle.topic, actor, f"Took {modifier} from {party}", reason)
    modifier.delete()
    redraw(battle, actor)


def redraw(
    battle: Engagement, actor: Member | None, *, even_if_same: bool = False, change: str = ""
) -> None:
    """Reads the tally from the ledgers again. If it differs, both sides must confirm it anew."""
    reread(battle)
    tally, roster = draw_tally(battle)
    last = battle.tallies.last()
    is_same = last and (last.tally, last.roster.sides) == (tally, roster.sides)
    if last and is_same and not (even_if_same or change):
        # No side has seen or confirmed the baggage, so it needs no new version.
        if last.roster.baggage != roster.baggage:
            battle.tallies.filter(pk=last.pk).update(baggage_data=_baggage_data(roster))
        return
    battle.state_data = battle.opening(tally, battle.next_turn).model_dump(mode="json")
    battle.save()
    drawn = add_version(battle, tally, roster, actor, change)
    name_parties(battle.topic, drawn)
    if last:
        last.disputes.update(is_open=False)
        news = f"The tally changed. Both sides must confirm version {drawn.version}"
        chronicle(battle.topic, actor, news)
    review(battle, actor, "the tally changed." if last else "")


def add_version(
    engagement: Engagement, tally: Tally, roster: Roster, actor: Member | None, change: str = ""
) -> TallyVersion:
    return engagement.tallies.create(
        version=engagement.tallies.count() + 1,
        first_turn=engagement.next_turn,
        change=change,
        tally_data=tally.model_dump(mode="json"),
        roster_data=roster.model_dump(mode="json"),
        baggage_data=_baggage_data(roster),
        **signed_by(actor),
    )


def _baggage_data(roster: Roster) -> dict[str, object]:
    return roster.baggage.model_dump(mode="json", exclude_defaults=True)


def redraw_waiting_tallies(
    actor: Member | None, *, houses: Collection[House] = (), **_: object
) -> None:
    """A tally follows the ledgers until its first die. With `houses`, only theirs."""
    waiting = Engagement.objects.filter(
        stage__in=Engagement.OPEN, state_data__isnull=False, opening_roll_data__isnull=True
    )
    if houses:
        theirs = Topic.objects.filter(participants__force__house__in=houses)
        waiting = waiting.filter(topic__in=theirs)
    for battle in waiting:
        if not battle.tally_is_fixed and not battle.state.ending:
            version = battle.tally_version.version
            redraw(battle, actor)
            if actor and actor.is_staff and battle.tally_version.version != version:
                log_staff(battle.topic, actor, "Changed its tally, through the ledgers")


def note_renaming(house: House, old_name: str) -> None:
    """A topic's rules never change, so it remembers which House they meant by the name."""
    name = old_name.casefold()
    for topic in Topic.objects.exclude(state__in=Topic.OVER):
        if any(it.names_house(name) for it in topic.rulings.bonuses):
            topic.renamed_houses.setdefault(name, house.pk)
            topic.save(update_fields=["renamed_houses"])


def review(battle: Engagement, actor: Member | None, news: str = "") -> None:
    """Lets the dice roll once nobody is awaited, and stops them if someone is again."""
    is_ready = not unconfirmed_sides(battle) and not awaited_consents(battle)
    stage = Engagement.Stage.FIGHTING if is_ready else Engagement.Stage.TALLY
    if stage != battle.stage:
        battle.stage = stage
        battle.save()
        Topic.objects.filter(pk=battle.topic_id).update(state=stage)
        if is_ready:
            await_beacon(battle, actor)
            then = "wait for the beacon" if battle.awaits_beacon else "can roll"
            news = f"the tally is confirmed, and the dice {then}."
        else:
            stop_awaiting_beacon(battle)
    tell_what_waits(battle.topic, actor, news)


def name_parties(topic: Topic, drawn: TallyVersion) -> None:
    """A siege's sides keep their names through its fights."""
    for side, name in () if topic.nature.outlasts_its_fights else drawn.names.items():
        line = next(it for it in drawn.roster.sides[side].forces if it.house == name)
        topic.parties.filter(side=side).update(name=name, house=line.house_id)
