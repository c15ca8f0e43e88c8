"""What a member may do now in a duel or a tourney."""

from collections.abc import Iterator

from battles.tourneys import access
from battles.tourneys.models import Duel, Entrant, Tourney
from battles.tourneys.services import duels, entering, playing
from ledgers.access import played_by, plays
from ledgers.models import Character
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option, why_not


def duel_options(viewer: Viewer, duel: Duel) -> Iterator[Option]:
    member, args = viewer.member, (duel.pk,)
    if member is None or not (member.is_staff or access.is_in(member, duel)):
        return
    if duel.state == Duel.State.OFFERED:
        if is_asked := plays(member, duel.opponent):
            bar = why_not(duels.require_can_begin, duel)
            yield Option("Accept", "accept-duel", args, is_main=True, why_not=bar, says_why=True)
        label = "Decline" if is_asked else "Forbid it"
        label = "Withdraw" if plays(member, duel.challenger) else label
        yield Option(label, "decline-duel", args, is_at_once=access.is_in(member, duel))
    elif duel.state == Duel.State.FIGHTING:
        yield from _rounds("fight-duel", duel, why_not(duels.require_can_go_on, duel))


def tourney_options(viewer: Viewer, tourney: Tourney) -> Iterator[Option]:
    member, args = viewer.member, (tourney.pk,)
    if member and not why_not(entering.require_takes_entries, tourney):
        bar = "" if could_enter(member, tourney) else _why_nobody_to_enter(member)
        label = "Enter a character"
        yield Option(label, "enter-tourney", args, is_main=True, why_not=bar, says_why=True)
        if member.is_staff:
            yield Option("Add others by name", "add-entrants", args)
    if tourney.state == Tourney.State.PLAYING and access.runs(member, tourney):
        yield from _rounds("play-tourney", tourney)


def host_options(viewer: Viewer, tourney: Tourney) -> Iterator[Option]:
    if tourney.state == Tourney.State.OPEN and access.runs(viewer.member, tourney):
        args, bar = (tourney.pk,), why_not(playing.require_can_start, tourney)
        yield Option("Close the entries now", "start-tourney", args, why_not=bar)
        yield Option("Change the closing time", "postpone-tourney", args)
        yield Option("Call it off", "call-off-tourney", args, is_dangerous=True)


def staff_options(viewer: Viewer, contest: Duel | Tourney) -> Iterator[Option]:
    if viewer.is_staff and contest.state in contest.VOIDABLE:
        action = "void-duel" if isinstance(contest, Duel) else "void-tourney"
        yield Option("Void it", action, (contest.pk,), is_dangerous=True)


def withdrawals(
    viewer: Viewer, tourney: Tourney, entrants: list[Entrant]
) -> dict[int, list[Option]]:
    """By entrant."""
    if (member := viewer.member) is None:
        return {}
    turns_away = tourney.state == Tourney.State.OPEN and access.runs(member, tourney)
    return {
        it.pk: [Option("Withdraw", "withdraw-from-tourney", (it.pk,))]
        for it in entrants
        if entering.entries_to_come(it)
        and (turns_away or member.is_staff or (it.character and plays(member, it.character)))
    }


def challenge_options(viewer: Viewer, character: Character) -> Iterator[Option]:
    """For a character's own page."""
    if viewer.member is None or not character.is_free:
        return
    own = played_by(viewer.member).filter(state=Character.State.FREE, claim=None)
    if character.player_id == viewer.member.pk:
        if character in own:
            yield Option(
                "Challenge someone", "challenge-to-duel", data={"challenger": character.pk}
            )
    elif own.exclude(pk=character.pk).exists():
        yield Option("Challenge to a duel", "challenge-to-duel", data={"opponent": character.pk})


def could_enter(member: Member, tourney: Tourney) -> list[Character]:
    free = played_by(member).filter(state=Character.State.FREE)
    return list(free.exclude(pk__in=tourney.entrants.exclude(character=None).values("character")))


def _why_nobody_to_enter(member: Member) -> str:
    if played_by(member).filter(state=Character.State.FREE).exists():
        return "All your characters are entered."
    return "To enter you need a character who is alive and free. Add one under Characters."


def _rounds(action: str, contest: Duel | Tourney, bar: str = "") -> Iterator[Option]:
    """A tourney goes on by itself, so hurrying it is nobody's main move."""
    is_duel, seen = isinstance(contest, Duel), {"round_number": contest.next_round}
    label = f"Fight round {contest.next_round}" if is_duel else "Play this round now"
    args = (contest.pk,)
    yield Option(
        label, action, args, seen, is_main=is_duel, is_at_once=True, why_not=bar, says_why=True
    )
    to_the_end = seen | {"to_the_end": True}
    label = "Fight to the end" if is_duel else "Play to the end"
    yield Option(label, action, args, to_the_end, is_at_once=True, why_not=bar)
