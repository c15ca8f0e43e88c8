"""The judicator's words. Each is one line, to be pasted into another game's chat."""

import re

from battles.games.azgh_raban.rules.game import Game, Round
from battles.games.azgh_raban.rules.splits import Split
from battles.games.azgh_raban.rules.throws import Throw
from battles.posts.blocks import Heading, Line, Section, Strong

CALL_FOR_TACTICS = "Share with me your tactics!"
CALL_TO_ROLL = "Azgh RABAN!"
CHAT_LINE = 255  # characters, in the online world that the game comes from


def announce_handicaps(game: Game) -> list[str]:
    return [
        f"{points.rule}: Esteemed {player.name} takes {points.amount:+} in every round."
        for seat, player in enumerate(game.players)
        for points in game.standing_points(seat)
    ]


def announce_round(game: Game, played: Round) -> str:
    """With every figure if that fits a chat line, and otherwise with the rules' names alone."""
    names = [player.name for player in game.players]
    heading = "Extra round" if played.is_extra else f"Round {played.number}"
    verdict = "Nobody wins it."
    if played.winner is not None:
        verdict = f"Esteemed {names[played.winner]} wins it."
    for tell in (_in_full, _in_brief, _in_briefest):
        throws = (f"Esteemed {n} {tell(it)}" for n, it in zip(names, played.throws, strict=True))
        line = " ".join([f"{heading}:", *throws, verdict])
        if len(line) <= CHAT_LINE:
            break
    return line


def announce_ending(game: Game) -> str:
    assert game.ending
    how, seat = game.ending
    if seat is None:
        why = "Durin's beard for both" if how == "beard" else "Nobody has won two rounds"
        return f"{why}: the game is drawn."
    winner, loser = (f"Esteemed {game.players[it].name}" for it in (seat, 1 - seat))
    return {
        "rounds": f"{winner} wins the game, by {game.wins[seat]} rounds to {game.wins[1 - seat]}!",
        "beard": f"By Durin's beard, {winner} wins the game at once!",
        "extra_round": f"{winner} wins the game in an extra round!",
        "forfeit": f"{loser} forfeits. {winner} wins the game.",
        "refusal": f"{loser} refuses the third round, and is branded for taking the Coward's way. "
        f"{winner} wins the game.",
    }[how]


def beard_warning(game: Game, seat: int, split: Split | None = None) -> str:
    """For the player's ears alone. With no split, it warns of what would spoil any."""
    if game.is_beard_spoilt(seat):
        rules = " and ".join(f"{it.rule} ({it.amount:+})" for it in game.standing_points(seat))
        return f"With {rules}, no split can reach Durin's beard: it needs a total of exactly 200."
    if split and not game.can_reach_beard(seat, split):
        return "It cannot reach Durin's beard, the instant win for a pool of 100 and a roll of 100."
    return ""


def as_post(game: Game) -> list[Section]:
    first, second = game.players
    lines = [*announce_handicaps(game), *(announce_round(game, it) for it in game.rounds)]
    result = [Strong(announce_ending(game))] if game.ending else []
    return [[Heading(f"Azgh raban: {first.name} and {second.name}"), *map(Line, lines), *result]]


def _in_full(it: Throw) -> str:
    if it.feat == "binaskath":
        return "rolls 1: Binaskath! Every point is forfeit, for a total of 1."
    points = "".join(f", {amount:+} for {rule}" for rule, amount in it.points)
    feat = f": {it.feat_name}!" if it.feat else "."
    return f"rolls {it.roll}, +{it.pool} war points{points}, for a total of {it.total}{feat}"


def _in_brief(it: Throw) -> str:
    rules = [rule for rule, _ in it.points] + [f"{it.feat_name}!"] * bool(it.feat)
    named = f" ({', '.join(rules)})" if rules else ""
    return f"rolls {it.roll}, total {it.total}{named}."


def _in_briefest(it: Throw) -> str:
    """Last round's feat was named when it struck."""
    return re.sub(r"last round's [A-Za-z ]+", "50 carried", _in_brief(it))
