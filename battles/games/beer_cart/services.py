"""Starting a match, giving its orders and ending it."""

from collections.abc import Sequence

from battles.dice.derived import new_secret
from battles.games.beer_cart import proof
from battles.games.beer_cart.computer import orders_for
from battles.games.beer_cart.models import Army, Match
from battles.games.beer_cart.rules.game import Game
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.victory import Ending
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.words import duration
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.models import World

State = Match.State
_CHOICES = ("honour", "dead", "broken", "wounds")


@write_lock()
def start_match(
    *,
    actor: Member,
    opponent: Member | None,
    arranges: bool = False,
    phrase: str = "",
    **settings: object,
) -> Match:
    """No opponent means the computer, and oneself a shared screen. Takes a Match's settings."""
    match = Match.objects.create(secret=new_secret(), state=State.INVITED, waits_for=1, **settings)
    match.armies.create(side=0, member=actor, name=actor.username, arranges=arranges, phrase=phrase)
    name = opponent.username if opponent else "the computer"
    match.armies.create(
        side=1, member=opponent, name=name, arranges=arranges, is_computer=opponent is None
    )
    if opponent in (None, actor):
        _begin(match, actor)
    else:
        text = f"{actor} challenges you to Capture the Beer Cart."
        notify([opponent], text, match.get_absolute_url())
    return match


@write_lock()
def accept(*, actor: Member, match: Match, arranges: bool = False, phrase: str = "") -> None:
    army = _army(actor, match, State.INVITED)
    if army.side != match.waits_for:
        raise Refusal.forbidden(f"Only {match.awaited} can accept.")
    army.arranges, army.phrase = arranges, phrase
    army.save()
    _begin(match, actor)


@write_lock()
def decline(*, actor: Member, match: Match) -> None:
    _army(actor, match, State.INVITED)
    match.state, match.waits_for = State.VOID, None
    match.save_news()
    _tell_both(match, f"{actor} calls the challenge off.", actor)


@write_lock()
def give_orders(*, actor: Member, match: Match, step: int, orders: Sequence[Order] | None) -> None:
    """With None for the orders, the computer answers this one question."""
    _army(actor, match, State.PLAYING)
    if step != match.step:
        raise Refusal.stale(f"Those orders were for step {step}, and the game is at {match.step}.")
    if match.awaited not in match.armies_of(actor):
        raise Refusal("not_your_turn", f"The game waits for {match.awaited}.", status=409)
    game = match.replay()
    assert game.ask
    game.give(orders_for(game.play, game.ask) if orders is None else orders)
    _carry_on(match, game, actor)


@write_lock()
def leave_choices(*, actor: Member, match: Match, leaves_choices: bool) -> None:
    _army(actor, match, State.PLAYING)
    for army in match.armies_of(actor):
        army.leaves_choices = leaves_choices
        army.save()
    game = match.replay()
    if game.ask and _answers_itself(match, game.ask):
        _carry_on(match, game, actor)


@write_lock()
def concede(*, actor: Member, match: Match) -> None:
    """At a shared screen, it is the side whose turn it is that concedes."""
    army = _army(actor, match, State.PLAYING)
    _finish(match, match.replay(), Ending("conceded", 1 - army.side), actor)


@write_lock()
def claim_win(*, actor: Member, match: Match) -> None:
    absent = _absent(actor, match)
    _finish(match, match.replay(), Ending("claimed", 1 - absent.side), actor)


@write_lock()
def let_computer_take_over(*, actor: Member, match: Match) -> None:
    absent = _absent(actor, match)
    absent.is_computer = True
    absent.save()
    notify([absent.member], f"{match}: the computer now plays for you.", match.get_absolute_url())
    _carry_on(match, match.replay(), actor)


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


def _begin(match: Match, actor: Member) -> None:
    match.state = State.PLAYING
    _carry_on(match, match.replay(), actor)


def _answers_itself(match: Match, ask: Ask) -> bool:
    army = match.pair[ask.side]
    takes_standard = ask.kind == "deploy" and not army.arranges and not match.runes
    return army.is_computer or takes_standard or (army.leaves_choices and ask.kind in _CHOICES)


def _carry_on(match: Match, game: Game, actor: Member) -> None:
    while (ask := game.ask) and _answers_itself(match, ask):
        game.give(orders_for(game.play, ask))
    match.steps = [[order.given() for order in step] for step in game.given]
    match.round = game.board.round
    if game.ending:
        _finish(match, game, game.ending, actor)
        return
    assert game.ask
    match.waits_for = game.ask.side
    match.save_news()
    member = match.pair[game.ask.side].member
    notify([member], f"{match}: the game waits for you.", match.get_absolute_url(), but=actor)


def _finish(match: Match, game: Game, ending: Ending, actor: Member) -> None:
    match.state, match.waits_for = State.FINISHED, None
    match.how, match.winner = ending
    match.proof_data = {
        "format": proof.FORMAT,
        "rules_version": match.rules_version,
        "game": match.pk,
        "players": [it.name for it in match.pair],
        "mild_umpires": match.mild_umpires,
        "runes": match.runes,
        "commitment": match.commitment,
        "secret": match.secret,
        "phrases": [it.phrase for it in match.pair],
        "steps": [{"orders": step} for step in match.steps],
        **proof.outcome_of(game),
        "ending": ending.how,
        "winner": ending.winner,
    }
    match.save_news()
    _tell_both(match, str(ending), actor)


def _tell_both(match: Match, news: str, actor: Member) -> None:
    notify(
        [it.member for it in match.pair], f"{match}: {news}", match.get_absolute_url(), but=actor
    )
