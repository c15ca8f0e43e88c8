from django.db.models import F, QuerySet

from battles.games.beer_cart.models import Match
from battles.games.beer_cart.rules.play import Frame
from battles.games.beer_cart.rules.troops import SIDE_NAMES
from battles.posts.blocks import Heading, Line, Section, Strong
from warroom.accounts.models import Member


def listed_matches() -> QuerySet[Match]:
    return Match.objects.defer("proof_data", "steps").prefetch_related("armies")


def matches_waiting_for(member: Member) -> QuerySet[Match]:
    return listed_matches().filter(armies__member=member, armies__side=F("waits_for"))


def frames_of(match: Match) -> list[Frame]:
    return match.replay().play.frames if match.has_begun else []


def title_of(frame: Frame) -> str:
    board = frame.board
    turn = f"Round {board.round}, {SIDE_NAMES[board.side]}: " if board.turn else ""
    return f"{turn}{frame.phase.lower() if turn else frame.phase}"


def post_of(match: Match) -> list[Section]:
    red, blue = match.pair
    stake = f" The stake: {match.stake}" if match.stake else ""
    sections: list[Section] = [
        [Heading("Capture the Beer Cart"), Line(f"Red is {red}, and Blue is {blue}.{stake}")]
    ]
    for frame in frames_of(match):
        dice = [f" ({', '.join(map(str, it.dice))})" * bool(it.dice) for it in frame.events]
        lines = [Line(it.text + faces) for it, faces in zip(frame.events, dice, strict=True)]
        sections.append([Strong(title_of(frame)), *lines])
    return [*sections, [Strong(match.result)]] if match.ending else sections
