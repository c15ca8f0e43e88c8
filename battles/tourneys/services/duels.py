"""A duel between two characters, from the challenge to the loser's fate."""

from django.db.models import F, Q, QuerySet

from battles.dice.derived import DerivedDice, new_secret
from battles.models import Beacon
from battles.posts.bouts import result_in_words
from battles.rules.bouts.fighting import fight
from battles.rules.bouts.records import Bout, Record
from battles.services.beacons import WAITERS, Waiter, name_round, new_beacon
from battles.tourneys import access
from battles.tourneys.models import Duel
from battles.tourneys.selectors.fitness import bout_of, require_fit, why_unfit
from battles.tourneys.services import endings
from ledgers.access import plays
from ledgers.models import Cause, Character
from ledgers.services.injuries import harm
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.options import why_not
from warroom.core.prose import render
from warroom.notices.services import notify, notify_staff, withdraw_notices
from warroom.world.lock import reread, write_lock
from warroom.world.models import World, signed_by
from warroom.world.services import record_staff_action

MAX_CHALLENGES = 10  # of one member, awaiting an answer

State = Duel.State


@write_lock()
def challenge(
    *,
    actor: Member,
    challenger: Character,
    opponent: Character,
    stakes: str,
    at_once: bool = False,
    words: str = "",
    phrase: str = "",
) -> Duel:
    """The secret is committed now, so that the opponent's phrase comes after it."""
    reread(challenger, opponent)
    access.require_plays(actor, challenger, "challenger")
    if challenger == opponent:
        raise Refusal("same_character", "A duel takes two.", field="opponent")
    require_fit(challenger, "challenger")
    if not opponent.is_free:
        require_fit(opponent, "opponent")
    offered = Duel.objects.filter(state=State.OFFERED)
    if offered.filter(challenger=challenger, opponent=opponent).exists():
        message = f"{opponent} has yet to answer the last challenge."
        raise Refusal("challenged_twice", message, field="opponent")
    if offered.filter(actor=actor).count() >= MAX_CHALLENGES:
        message = f"You have {MAX_CHALLENGES} challenges unanswered. Withdraw one first."
        raise Refusal("past_limit", message)
    duel = Duel.objects.create(
        challenger=challenger,
        opponent=opponent,
        player=challenger.player,
        stakes=stakes,
        at_once=at_once,
        words=words,
        html=render(words, field="words"),
        phrases=[phrase],
        settings=World.load().contest_rulings.model_dump(),
        secret=new_secret(),
        beacon=new_beacon(),
        **signed_by(actor),
    )
    news = f"{challenger} challenges {opponent} to a duel: {duel.get_stakes_display().lower()}."
    _tell(duel, actor, news)
    if opponent.player is None:
        notify_staff(news, duel.get_absolute_url(), but=actor, key=duel.notice_key)
    return duel


@write_lock()
def accept(*, actor: Member, duel: Duel, phrase: str = "") -> None:
    reread(duel)
    access.require_plays(actor, duel.opponent)
    require_can_begin(duel)
    duel.state, duel.bout_data = State.FIGHTING, bout_of(duel).model_dump(mode="json")
    duel.phrases = [*duel.phrases, phrase]
    duel.save_news()
    withdraw_notices(duel.notice_key)
    _tell(duel, actor, f"{duel.opponent} accepts {duel.challenger}'s challenge.")
    if duel.beacon:
        name_round(duel.beacon, "duel", actor, f"the duel of {duel}", duel.get_absolute_url())
    elif duel.at_once:
        _fight(duel, actor, up_to=None)


@write_lock()
def decline(*, actor: Member, duel: Duel) -> None:
    """The opponent declines, the challenger withdraws, or staff forbid it."""
    reread(duel)
    access.require_in_or_staff(actor, duel)
    _require_state(duel, State.OFFERED)
    if plays(actor, duel.challenger):
        outcome = f"{duel.challenger} withdraws the challenge."
    elif plays(actor, duel.opponent):
        outcome = f"{duel.opponent} declines the challenge."
    else:
        outcome = "Staff forbid the duel."
        record_staff_action(
            actor,
            f"Forbade the duel of {duel}",
            url=duel.get_absolute_url(),
            house_id=duel.challenger.house_id,
            other_house_id=duel.opponent.house_id,
        )
    _call_off(duel, actor, outcome)


@write_lock()
def play(*, actor: Member, duel: Duel, round_number: int, to_the_end: bool = False) -> None:
    """Either player rolls for both, as there is nothing to choose. So nobody waits for a loser."""
    reread(duel)
    access.require_in_or_staff(actor, duel)
    require_can_go_on(duel)
    if round_number != duel.next_round:
        raise Refusal.stale(f"Round {round_number} is not the next. Nothing was done twice.")
    _fight(duel, actor, up_to=None if to_the_end else round_number)


@write_lock()
def void_duel(*, actor: Member, duel: Duel, reason: str) -> None:
    require_staff(actor)
    reread(duel)
    _require_state(duel, *Duel.VOIDABLE)
    endings.void(duel, actor, reason)
    _tell(duel, actor, f"Staff have voided the duel of {duel}. {reason}")


def lapse_stale_duels() -> None:
    if _stale().exists():
        with write_lock():
            for duel in _stale():
                gone = next((it for it in duel.pair if not it.is_free), duel.challenger)
                _call_off(duel, None, f"{gone} can no longer fight it.")


def require_can_begin(duel: Duel) -> None:
    _require_state(duel, State.OFFERED)
    _require_both_fit(duel)
    if _stale().filter(pk=duel.pk).exists():
        raise Refusal.stale(f"{duel.challenger} has a new player, who has not consented.")
    fighting = Duel.objects.filter(state=State.FIGHTING).exclude(pk__in=_stale())
    for it in duel.pair:
        if fighting.filter(Q(challenger=it) | Q(opponent=it)).exists():
            raise Refusal("unfit", f"{it} must finish another duel first.", status=409)


def require_can_go_on(duel: Duel) -> None:
    _require_state(duel, State.FIGHTING)
    duel.require_beacon_answered()
    _require_both_fit(duel)


def _require_both_fit(duel: Duel) -> None:
    """It does not say why, since the other player may not be able to see that ledger."""
    for it in duel.pair:
        if why_unfit(it):
            raise Refusal("unfit", f"{it} cannot take the field now.", status=409)


def _require_state(duel: Duel, *states: str) -> None:
    if duel.state not in states:
        raise Refusal.stale(f"This duel is {duel.get_state_display().lower()}.")


def _stale() -> QuerySet[Duel]:
    free = Character.State.FREE
    is_gone = ~Q(challenger__state=free) | ~Q(opponent__state=free)
    has_passed_on = Q(player=None) | ~Q(player=F("challenger__player"))
    lacks_consent = Q(has_passed_on, state=State.OFFERED, challenger__player__isnull=False)
    return Duel.objects.filter(is_gone | lacks_consent, state__in=Duel.OPEN)


def _fight(duel: Duel, actor: Member | None, up_to: int | None) -> None:
    bout, dice = bout_of(duel), DerivedDice(duel.secret, tuple(duel.phrases), duel.signature)
    record = fight(bout, duel.rulings, dice)
    duel.rounds_data = [it.model_dump(mode="json") for it in record.rounds[:up_to]]
    if len(duel.rounds_data) == len(record.rounds):
        _settle(duel, actor, bout, record)
    else:
        duel.save_news()


def _go_on(duel: Duel, beacon: Beacon) -> None:
    if duel.at_once and not why_not(require_can_go_on, duel):
        _fight(duel, beacon.mover, up_to=None)
    else:
        duel.save_news()


def _settle(duel: Duel, actor: Member | None, bout: Bout, record: Record) -> None:
    outcome, (fate,) = result_in_words(bout, record), record.fates
    duel.winner = duel.pair[record.winner]
    endings.end(duel, State.FINISHED, outcome)
    _tell(duel, actor, outcome)
    if fate.harm != "unhurt":
        journal = Journal(Cause.DUEL, actor=actor, about=duel, source=duel.source("fate"))
        harm(journal, duel.pair[fate.who], fate.harm, duel.rulings, "in a duel")


def _call_off(duel: Duel, actor: Member | None, outcome: str) -> None:
    endings.end(duel, State.CALLED_OFF, outcome)
    withdraw_notices(duel.notice_key)
    _tell(duel, actor, f"{duel}: {outcome}")


def _tell(duel: Duel, actor: Member | None, news: str) -> None:
    players = (it.player for it in duel.pair)
    notify(players, news, duel.get_absolute_url(), but=actor, key=duel.notice_key)


WAITERS["duel"] = Waiter(lambda: Duel.objects.filter(state=State.FIGHTING), _go_on, Duel.save_news)
