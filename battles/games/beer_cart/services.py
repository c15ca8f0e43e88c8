"""Starting a match, giving its orders and ending it. Each returns the match: see moves.py."""

from collections.abc import Sequence

from battles.dice.derived import new_secret
from battles.games.beer_cart.computer import orders_for
from battles.games.beer_cart.models import Army, Match
from battles.games.beer_cart.moves import Move, carried_on, finished, planned, to_both
from battles.games.beer_cart.rules.orders import Order
from battles.games.beer_cart.rules.victory import Ending
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.words import duration
from warroom.world.lock import reread
from warroom.world.models import World

State = Match.State


@planned
def start_match(
    *,
    actor: Member,
    opponent: Member | None,
    arranges: bool = False,
    phrase: str = "",
    **settings: object,
) -> Move:
    """No opponent means the computer, and oneself a shared screen. Takes a Match's settings."""
    match = Match(secret=new_secret(), state=State.INVITED, waits_for=1, **settings)
    if match.is_lesson and opponent:
        raise Refusal("not_a_lesson", "A guided game is against the computer.", field="opponent")
    match.mild_umpires |= match.is_lesson
    name = opponent.username if opponent else "the computer"
    match.pair = red, blue = (
        Army(match=match, side=0, member=actor, name=actor.username, phrase=phrase),
        Army(match=match, side=1, member=opponent, name=name, is_computer=opponent is None),
    )
    red.arranges = blue.arranges = arranges
    if opponent in (None, actor):
        return carried_on(match, match.replay(), actor, match.pair)
    challenge = f"{actor} challenges you to Capture the Beer Cart."
    return Move(match, actor, match.pair, {opponent: challenge})


@planned
def accept(*, actor: Member, match: Match, arranges: bool = False, phrase: str = "") -> Move:
    army = _army(actor, match, State.INVITED)
    if army.side != match.waits_for:
        raise Refusal.forbidden(f"Only {match.awaited} can accept.")
    army.arranges, army.phrase = arranges, phrase
    return carried_on(match, match.replay(), actor, [army])


@planned
def decline(*, actor: Member, match: Match) -> Move:
    _army(actor, match, State.INVITED)
    match.state, match.waits_for = State.VOID, None
    return Move(match, actor, news=to_both(match, f"{actor} calls the challenge off."))


@planned
def give_orders(*, actor: Member, match: Match, step: int, orders: Sequence[Order] | None) -> Move:
    """With None for the orders, the computer answers this one question."""
    _army(actor, match, State.PLAYING)
    if step != match.step:
        raise Refusal.stale(f"Those orders were for step {step}, and the game is at {match.step}.")
    if match.awaited not in match.armies_of(actor):
        raise Refusal("not_your_turn", f"The game waits for {match.awaited}.", status=409)
    game = match.replay()
    assert game.ask
    game.give(orders_for(game.play, game.ask) if orders is None else orders)
    return carried_on(match, game, actor)


@planned
def leave_choices(*, actor: Member, match: Match, leaves_choices: bool) -> Move:
    _army(actor, match, State.PLAYING)
    own, game = match.armies_of(actor), match.replay()
    for army in own:
        army.leaves_choices = leaves_choices
    if game.ask and match.answers_itself(game.ask):
        return carried_on(match, game, actor, own)
    return Move(match, actor, own, is_seen=False)


@planned
def concede(*, actor: Member, match: Match) -> Move:
    """At a shared screen, it is the side whose turn it is that concedes."""
    army = _army(actor, match, State.PLAYING)
    return finished(match, match.replay(), Ending("conceded", 1 - army.side), actor)


@planned
def claim_win(*, actor: Member, match: Match) -> Move:
    absent = _absent(actor, match)
    return finished(match, match.replay(), Ending("claimed", 1 - absent.side), actor)


@planned
def let_computer_take_over(*, actor: Member, match: Match) -> Move:
    absent = _absent(actor, match)
    absent.is_computer = True
    move = carried_on(match, match.replay(), actor, [absent])
    move.news.setdefault(absent.member, f"{match}: the computer now plays for you.")
    return move


def require_plays(member: Member, match: Match) -> None:
    if not match.armies_of(member):
        raise Refusal.forbidden("Only the two players can do that.")


def _army(actor: Member, match: Match, state: str) -> Army:
    reread(match)
    require_plays(actor, match)
    if match.state != state:
        why = (
            "is over"
            if match.is_over
            else "has begun"
            if state == State.INVITED
            else "has not begun"
        )
        raise Refusal("not_now", f"This game {why}.", status=409)
    own = match.armies_of(actor)
    return match.awaited if match.awaited in own and match.awaited else own[0]


def _absent(actor: Member, match: Match) -> Army:
    army, world = _army(actor, match, State.PLAYING), World.load()
    if army == match.awaited:
        raise Refusal("your_turn", "The game waits for you.", status=409)
    if not match.is_overdue(world):
        message = f"{match.awaited} has {duration(world.deadline)} to answer, and is not late yet."
        raise Refusal("not_overdue", message, status=409)
    return match.pair[1 - army.side]
