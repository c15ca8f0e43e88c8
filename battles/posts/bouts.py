"""A bout in words, for posts and for pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from battles.posts.blocks import Block, Line, Strong
from battles.rules.bouts.events import Match
from battles.rules.bouts.fighting import harm_for
from battles.rules.bouts.records import Bout, Fate, Harm, Record, Round, Throw
from warroom.core.contest_rulings import ContestRulings
from warroom.core.words import counted, listed

_BLOWS = {"hit": "scores a hit", "lance": "breaks a lance"}
_HARMS: dict[Harm, str] = {
    "unhurt": "is unhurt",
    "wounded": "is wounded",
    "maimed": "is maimed",
    "dead": "is killed",
}


@dataclass(frozen=True)
class ToldThrow:
    name: str
    dice: tuple[int, ...]
    score: int
    is_best: bool  # of two

    @property
    def skill(self) -> int:
        return self.score - sum(self.dice)

    def __str__(self) -> str:
        skill = f", skill {self.skill:+}" * bool(self.skill)
        return f"{self.name} {self.score} ({_faces(self.dice)}{skill})"


@dataclass(frozen=True)
class ToldRound:
    name: str
    throws: list[ToldThrow]
    words: str
    standing: str
    others: str  # the scores that are not among `throws`


def _round_name(bout: Bout, number: int) -> str:
    if bout.kind == "archery_contest":
        return "The arrows" if number == 1 else f"Shoot-off {number - 1}"
    return f"{'Tilt' if bout.kind == 'joust' else 'Round'} {number}"


def _round_in_words(bout: Bout, played: Round) -> str:
    best, other = bout.name_of(played.best), bout.name_of(int(not played.best))
    if bout.kind == "joust" and played.blow == "unhorsed":
        told = f"{best} unhorses {other}."
    elif bout.kind == "joust":
        told = f"{best} {_BLOWS[played.blow]}." if played.blow else "Neither scores."
    elif bout.kind == "duel" and played.damage:
        told = f"{best} strikes for {sum(played.damage)} ({_faces(played.damage)})."
    elif bout.kind == "duel":
        told = "Their blades lock."
    elif bout.kind == "melee":
        out = f"{listed(map(bout.name_of, played.out))} {'is' if len(played.out) == 1 else 'are'}"
        told = f"{out} out." if played.out else "All are level, and nobody is out."
    else:
        level = [bout.name_of(it.who) for it in played.throws if it.who not in played.out]
        told = f"{listed(level)} are level." if len(level) > 1 else f"{best} shoots best."
    fates = (it for it in played.fates if it.die or it.harm != "unhurt")
    return " ".join([told, *(_fate_in_words(bout, it) for it in fates)])


def _fate_in_words(bout: Bout, fate: Fate) -> str:
    die = f" (injury roll {fate.die})" if fate.die else ""
    return f"{bout.name_of(fate.who)} {_HARMS[fate.harm]}{die}."


def result_in_words(bout: Bout, record: Record) -> str:
    """With whoever came to harm."""
    last, winner = record.rounds[-1], bout.name_of(record.winner)
    loser = bout.name_of(record.runners_up[0])
    if last.blow == "unhorsed":
        won = f"{winner} unhorses {loser} in tilt {len(record.rounds)}"
    elif bout.kind == "joust":
        won = f"{winner} beats {loser} on points, {max(last.standing)} to {min(last.standing)}"
    elif bout.kind == "duel":
        won = f"{winner} beats {loser} in {counted(len(record.rounds), 'round')}"
    elif bout.kind == "melee":
        won = f"{winner} is the last of {len(bout.entrants)} in the field"
    else:
        shoot_off = ", after a shoot-off" * (len(record.rounds) > 1)
        won = f"{winner} wins with {record.rounds[0].scores[record.winner]}{shoot_off}"
    harmed = (it for it in record.fates if it.harm != "unhurt")
    return " ".join([f"{won}.", *(f"{bout.name_of(it.who)} {_HARMS[it.harm]}." for it in harmed)])


def match_in_words(match: Match, stage: int, names: Sequence[str]) -> str:
    """`names` are by lot. Why someone did not come may be hidden, so it is never told."""
    absent = listed(names[lot] for lot in match.lots if lot not in match.came)
    told = [f"{absent} did not take the field."] * bool(absent)
    if match.bout and match.record:
        told.append(result_in_words(match.bout, match.record))
    elif match.winner is not None:
        told.append(
            f"{names[match.winner]} {'has a bye' if _is_bye(match, stage) else 'goes through'}."
        )
    return " ".join(told)


def match_in_brief(match: Match, stage: int) -> str:
    """For a bracket, where the names stand beside it."""
    if match.record is None:
        unfought = "A bye" if _is_bye(match, stage) else "A walkover"
        return unfought if match.came else "Nobody took the field"
    last, count = match.record.rounds[-1], len(match.record.rounds)
    if last.blow == "unhorsed":
        return f"Unhorsed in tilt {count}"
    if match.bout and match.bout.kind == "joust":
        return f"{max(last.standing)} to {min(last.standing)} on points"
    return counted(count, "round")


def _is_bye(match: Match, stage: int) -> bool:
    return stage == len(match.lots) == 1


def stakes_in_words(stakes: str, rulings: ContestRulings) -> str:
    """What befalls someone who is unhorsed, beaten in a duel or put out of a melee."""
    if stakes != "sharp":
        return "Whoever falls is killed." if stakes == "to_the_death" else "Nobody is hurt."
    harms = Counter(harm_for(die, rulings) for die in range(1, rulings.injury_faces + 1))
    worst_first: tuple[Harm, ...] = ("dead", "maimed", "wounded")
    chances = (
        f"{_HARMS[it].removeprefix('is ')} {harms[it] / harms.total() * 100:.3g}%"
        for it in worst_first
    )
    return f"Whoever falls may be hurt: {', '.join(chances)}."


def told_rounds(bout: Bout, rounds: Sequence[Round]) -> list[ToldRound]:
    """A melee shows only the throws that put someone out, or its log would have thousands."""
    counts, told = {"joust": "Points", "duel": "Stamina"}.get(bout.kind), []
    for number, played in enumerate(rounds, 1):
        throws = {it.who: _told_throw(bout, it, played) for it in played.throws}
        shown = played.out if bout.kind == "melee" else throws
        others = (f"{it.name} {it.score}" for who, it in throws.items() if who not in shown)
        told.append(
            ToldRound(
                name=_round_name(bout, number),
                throws=[throws[who] for who in shown],
                words=_round_in_words(bout, played),
                standing=f"{counts} {played.standing[0]} to {played.standing[1]}" if counts else "",
                others=", ".join(others),
            )
        )
    return told


def round_blocks(bout: Bout, rounds: Sequence[Round]) -> Iterator[Block]:
    for it in told_rounds(bout, rounds):
        parts = ("; ".join(map(str, it.throws)), it.words.removesuffix("."), it.standing)
        yield Line(f"{it.name}: {'. '.join(filter(None, parts))}.")


def bout_blocks(bout: Bout, record: Record) -> list[Block]:
    return [*round_blocks(bout, record.rounds), Strong(result_in_words(bout, record))]


def _told_throw(bout: Bout, throw: Throw, played: Round) -> ToldThrow:
    is_best = len(played.throws) == 2 and throw.score > min(played.scores)
    return ToldThrow(bout.name_of(throw.who), throw.dice, throw.score, is_best)


def _faces(dice: Sequence[int]) -> str:
    return ", ".join(map(str, dice))
