"""A duel or a tourney, as one post for a forum."""

from collections.abc import Iterator
from datetime import UTC

from battles.posts.blocks import Block, Heading, Line, Section, Strong
from battles.posts.bouts import round_blocks, stakes_in_words
from battles.selectors.beacons import beacon_blocks
from battles.tourneys.models import Duel, Tourney
from battles.tourneys.selectors.programme import Listing, Programme
from warroom.accounts.viewer import Viewer
from warroom.core.words import listed


def post_of_duel(duel: Duel) -> list[Section]:
    stakes = f"{duel.get_stakes_display()}. {stakes_in_words(duel.stakes, duel.rulings)}"
    rounds = [*round_blocks(bout, duel.rounds)] if (bout := duel.bout) else []
    return [[Heading(f"A duel: {duel}"), Line(stakes)], rounds, [*_how_it_stands(duel)]]


def post_of_tourney(tourney: Tourney) -> list[Section]:
    host = f", by {tourney.host}" if tourney.host else ""
    head: list[Block] = [Heading(tourney.name), Line(f"Held at {tourney.place}{host}.")]
    if tourney.state == Tourney.State.OPEN:
        closes = tourney.closes_at.astimezone(UTC)
        head.append(Line(f"Entries close on {closes.day} {closes:%b %Y at %H:%M} UTC."))
    programme = Programme(tourney, Viewer())
    events = (it for listing in programme.listings for it in _event(listing))
    return [head, *events, [*map(Line, programme.unmasked)], [*_how_it_stands(tourney)]]


def _event(listing: Listing) -> Iterator[Section]:
    event, tourney = listing.event, listing.event.tourney
    head: list[Block] = [Heading(str(event))]
    if event.stakes:
        head.append(Line(f"{event.get_stakes_display()}. {listing.stakes}"))
    if listing.prizes:
        head.append(Line(f"{listing.prizes}."))
    if not listing.matches and listing.entries:
        head.append(Line(f"Entered: {listed(it.entrant.full_name for it in listing.entries)}."))
    yield head
    for stage in listing.stages:
        if told := [it.played.words for it in stage.fixtures if it.played and it.played.words]:
            yield [*[Strong(stage.name)] * event.is_knock_out, *map(Line, told)]
    for it in listing.placed:
        won = f", who wins {tourney.in_goods(it.won)}" * bool(it.won)
        yield [
            Strong(f"{'Champion' if it.place == 1 else 'Runner-up'}: {it.entrant.full_name}{won}")
        ]


def _how_it_stands(contest: Duel | Tourney) -> Iterator[Block]:
    yield Strong(contest.outcome or f"{contest.get_state_display()}.")
    yield Line(f"Commitment: {contest.commitment}")
    yield from beacon_blocks(contest)
