"""Rule 13: the umpires, who have also found the beer."""

from collections.abc import Sequence

from battles.games.beer_cart.rules import nerve, scenario, wounds
from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.orders import Ask, Fault, Order, illegal
from battles.games.beer_cart.rules.play import Asking, Play
from battles.games.beer_cart.rules.troops import SIDE_NAMES
from battles.games.beer_cart.rules.units import Unit
from warroom.core.words import counted

PHASE = "The umpires"


def consult(play: Play) -> Asking[None]:
    board, roller = play.board, play.board.side
    dice = play.roll("umpires", SIDE_NAMES[roller].lower(), 2)
    verdict = scenario.umpires_verdict(sum(dice), is_mild=play.settings.mild_umpires)
    if verdict is None:
        play.tell("The umpires confer, and order another round.", dice, 13)
        return
    victim = roller if verdict.is_on_roller else 1 - roller
    chooser, name = roller if verdict.roller_chooses else 1 - roller, SIDE_NAMES[victim]
    units = [it for it in board.army(victim) if verdict.effect != "broken" or nerve.can_break(it)]
    ruling = "takes some wounds" if verdict.effect == "wounds" else f"has a unit {verdict.effect}"
    nobody = "" if units else " They cannot find one."
    play.tell(f"The umpires rule that {name} {ruling}.{nobody}", dice, 13, acts=bool(units))
    if units and verdict.effect == "wounds":
        yield from _wound(play, chooser, units)
    elif units:
        if len(units) > 1:
            play.end_phase(PHASE)
            (picked,) = yield Ask.about(chooser, verdict.effect, units)
            units = [board.units[picked.unit]]
        play.tell(f"{SIDE_NAMES[chooser]} points at {units[0]}. There is no appeal.", (), 13)
        if verdict.effect == "dead":
            board.remove(units[0], "declared dead")
        else:
            nerve.flee(play, units[0])


def require_all_wounds_taken(board: Board, ask: Ask, orders: Sequence[Order]) -> None:
    for order in orders:
        unit = board.units[order.unit]
        if (order.wounds or 0) > unit.wounds_left:
            left = counted(unit.wounds_left, "wound")
            raise illegal(Fault(f"Rule 13: {unit.does('have')} only {left} left.", unit.id))
    if (taken := sum(it.wounds or 0 for it in orders)) != ask.wounds:
        raise illegal(
            f"Rule 13: the umpires gave {counted(ask.wounds, 'wound')}, and these make {taken}."
        )


def _wound(play: Play, chooser: int, units: list[Unit]) -> Asking[None]:
    roll = play.roll("umpires-wounds", SIDE_NAMES[chooser].lower())
    play.tell(f"They hold up {counted(roll[0], 'finger')}.", roll, 13)
    shares = dict.fromkeys(units, roll[0])
    if len(units) > 1 and roll[0] < sum(it.wounds_left for it in units):
        play.end_phase(PHASE)
        orders = yield Ask.about(chooser, "wounds", units, roll[0])
        shares = {play.board.units[it.unit]: it.wounds for it in orders if it.wounds}
    for unit, share in shares.items():
        count = wounds.paint(unit, share)
        unit.wet = 0  # the umpires' dead stay dead
        play.tell(f"By decree, {wounds.painted_words(unit, count)}.", (), 13)
