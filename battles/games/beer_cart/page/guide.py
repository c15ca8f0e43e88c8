"""The game in a newcomer's words: what each happening means, and what to try next."""

from battles.games.beer_cart.options import Options
from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.orders import Ask
from battles.games.beer_cart.rules.play import Event, Frame, Settings
from battles.games.beer_cart.rules.victory import holds_the_cart

_RULES = {
    1: "A roll-off decides who sets out their army first, and who moves first.",
    3: "Wounds are paint. A wound puts a dwarf out unless it wipes off. A thane takes two.",
    4: "Inside the enemy cart's dashed ring, a unit rushes at it by itself on a 2 or more.",
    5: "Inside its own cart's solid ring, a unit spends its turn drinking on a 5 or 6.",
    6: "The cannon names a distance and a die adds to it. Dwarfs under the burst may be out.",
    7: "A 6 on the cannon's die is a misfire.",
    8: "The flame cannon knocks out all under its spray, and then rests for a turn.",
    9: "A bolt knocks out the dwarf that it hits, and may carry on through those behind.",
    10: "Each wound gets a die for armour, and a high enough one cancels it.",
    11: "Slayers roll every turn. On a 1 or 2, no wound in a fight counts against them.",
    12: "Each dwarf painted this turn comes back on a 5 or 6, unless an umpire then rolls a 1.",
    13: "The umpires roll after each turn: 4 or less hurts that side, and 10 or more the other.",
    14: "A thane's rune works only if the enemy agrees to it.",
}
# By words that the rules use for them, since these events have no rule's number of their own.
_HAPPENINGS = {
    "forms up": "Each army stands in its own half, with its cart behind it.",
    "tankards out": "If it is still at the cart when this turn ends, its side wins.",
    "has a unit broken": "A broken unit turns and runs. The other side picks which.",
    " or less": "Nerve is two dice, and low is good. A unit that fails runs for its own edge.",
    " flee": "A fleeing unit runs for its own edge until it rallies, and is lost if caught.",
    " pursue": "Winners chase those who run, and catch them if they roll more.",
    "With ranks and flanks": "A side scores for wounds, extra ranks, and flank or rear attacks.",
}
_OPENING = "In the game's very first turn, units move only 3 inches and nobody shoots."
_PHASES = {
    "Beer and rallies": "A unit near a cart may ignore its orders, and a fleeing one may stop.",
    "Movement": "A unit moves 3 inches, or 6 with no enemy near. A charge starts a fight.",
    "Shooting": "One die a shot to hit, then one a hit to wound. “4+” means 4 or more.",
    "Close combat": "Units in touch roll to hit, then to wound. “4+” means 4 or more.",
    "Wiping off": "A unit with nobody left standing leaves the table.",
}


def meaning_of(event: Event, frame: Frame) -> str:
    if frame.phase == "Movement" and frame.board.is_opening:
        return _OPENING
    said = (meaning for words, meaning in _HAPPENINGS.items() if words in event.text)
    return next(said, "") or _RULES.get(event.rule or 0) or _PHASES.get(frame.phase, "")


def tip_for_anyone(board: Board, ask: Ask, settings: Settings) -> str:
    """What a player could not tell from the board."""
    if ask.kind == "deploy" and settings.runes:
        return "Deploy: tap a unit, then a spot. Your thane's rune is chosen below the board."
    there = [it for it in board.army(ask.side) if holds_the_cart(board, it)]
    if there and ask.kind in ("move", "shoot"):
        return f"{there[0].does('stand')} at the cart! Finish this turn to win: no order is needed."
    return ""


def lesson_tip(kind: str, round_number: int, options: list[Options]) -> str:
    """For Red. Empty where the form's own words are enough."""
    targets = {it["name"]: [target["id"] for target in it["targets"]] for it in options}
    if kind == "shoot":
        return "Units that stood still may shoot. Tap a ringed enemy: it shows your chance to hit."
    if kind != "move":
        return ""
    for name, ids in targets.items():
        if "blue-cart" in ids:
            return f"{name} can reach the cart! Choose that unit, and tap Blue's cart to win."
    for name, ids in targets.items():
        if ids:
            return f"{name} can charge a ringed enemy to start a fight, or go round to the cart."
    if round_number == 1:
        return "You are Red. Tap a block of warriors, then tap Blue's cart to send it that way."
    return "Keep making for Blue's cart. Leave the crossbows and cannon still, and they can shoot."
