"""Checking every balance against its journal, and every result against its proof.

It reads the rows for itself, not through the code that wrote them, and a few at a time.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from django.db.models import Count, Exists, F, Max, OuterRef, Q, Sum

from battles.games.azgh_raban.models import Bet, CoinEntry, Patron, Seat, Table
from battles.games.azgh_raban.models.patrons import RECORD
from battles.games.azgh_raban.scenario import summary_of
from battles.games.beer_cart.models import Match
from battles.models import Engagement, Topic
from battles.services.losses import losses_due
from ledgers.models import Entry, Force, House, Posting, Stock, Toll
from warroom.core.errors import Refusal
from warroom.core.progress import with_progress
from warroom.ops.audit import economy, plots, rolls, tourneys
from warroom.ops.audit.proofs import differences, why_unproven
from warroom.ops.audit.shape import faults_of_shape

Row = TypeVar("Row")
Holding = tuple[str, int | None]  # a resource, and whose men they are if they are captives

_ROWS, _PROOFS = 5_000, 50  # how many are read at once


class Audit:
    """On a live site, run it inside a `snapshot()`."""

    def __init__(self) -> None:
        self.checked: Counter[str] = Counter()

    def faults(self) -> Iterator[str]:
        parts = [
            *(self._journal(), self._balances(), faults_of_shape(), self._undoings()),
            *(self._engagements(), self._purses(), self._records(), self._bets(), self._games()),
            *(it.faults(self.checked) for it in (rolls, plots, tourneys, economy)),
        ]
        for part in with_progress(parts, "Auditing"):
            yield from part

    def _each(self, what: str, rows: Iterable[Row]) -> Iterator[Row]:
        for row in with_progress(rows, f"Checking {what}"):
            self.checked[what] += 1
            yield row

    def _journal(self) -> Iterator[str]:
        whole = Entry.objects.aggregate(count=Count("seq"), last=Max("seq", default=0))
        self.checked["entries"] = whole["count"]
        if whole["count"] != whole["last"]:
            previous = Entry.objects.filter(seq=OuterRef("seq") - 1)
            for entry in Entry.objects.filter(~Exists(previous), seq__gt=1).iterator():
                yield f"Entry {entry.seq - 1} is missing from the journal."
        astray = Q(force=None) & ~Q(change=0) | Q(force__isnull=False) & ~Q(house=F("force__house"))
        for entry in Entry.objects.filter(astray).iterator():
            yield f"Entry {entry.seq} is not for a force of its own House."

    def _balances(self) -> Iterator[str]:
        """One force at a time, from two lists that are both in the order of forces."""
        holding = ("force_id", "resource", "of_house_id")
        counted = Entry.objects.filter(force__isnull=False).exclude(change=0, balance=None)
        entries = counted.order_by("force_id", "seq").values_list(
            *holding, "seq", "change", "balance"
        )
        stocks = Stock.objects.order_by("force_id").values_list(*holding, "amount")
        rows: Iterable[tuple[Any, ...]] = heapq.merge(
            self._each("balances", stocks.iterator(_ROWS)),
            entries.iterator(_ROWS),
            key=itemgetter(0),
        )
        for force, own in groupby(rows, key=itemgetter(0)):
            yield from _faults_of_force(force, own)

    def _undoings(self) -> Iterator[str]:
        undone = Posting.objects.filter(undone_by__isnull=False)
        undoings = undone.order_by("undone_by").values_list("undone_by", flat=True).distinct()
        for pk in self._each("corrections", undoings.iterator()):
            postings = list(undone.filter(undone_by=pk).order_by("pk").values_list("pk", flat=True))
            # Hunger's dead are never given back.
            both = Entry.objects.filter(posting__in=[*postings, pk]).exclude(toll=Toll.STARVED)
            sums = both.order_by().values_list("force", "resource", "of_house")
            for force, resource, of_house, net in sums.annotate(net=Sum("change")).exclude(net=0):
                name, which = _name(force, (resource, of_house)), ", ".join(map(str, postings))
                yield f"Posting {pk} does not undo posting {which}: {name} is {net:+,} out."

    def _engagements(self) -> Iterator[str]:
        standing = _standing_postings()
        rows = Engagement.objects.order_by("pk").select_related("topic")
        each = rows.prefetch_related("turns", "tallies").iterator(_PROOFS)
        for it in with_progress(each, "Checking engagements", rows.count()):
            postings = standing.pop(it.pk, {})
            if it.stage == Engagement.Stage.SETTLED:
                self.checked["engagements"] += 1
                found = _faults_of_settled(it, postings)
            else:
                found = _faults_of_unsettled(it, postings)
            for fault in found:
                yield f"Topic {it.topic_id} ({it.topic}), engagement {it.number}: {fault}"
        for postings in standing.values():
            for pk in postings:
                yield f"Posting {pk} is for an engagement that is missing."

    def _purses(self) -> Iterator[str]:
        patrons = Patron.objects.annotate(journal=Sum("coin_entries__change", default=0))
        for it in self._each("purses", patrons.order_by("pk").iterator()):
            if it.coins != it.journal:
                yield f"{it}'s purse holds {it.coins:,}, but its entries come to {it.journal:,}."

    def _records(self) -> Iterator[str]:
        due: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for seat in Seat.objects.select_related(None).iterator(_ROWS):
            due[seat.patron_id].update(seat.record)
        for patron in Patron.objects.order_by("pk").iterator():
            for name in RECORD:
                kept, played = getattr(patron, name), due[patron.pk][name]
                if kept != played:
                    yield f"{patron}'s record has {kept:,} as {name}; the games give {played:,}."

    def _bets(self) -> Iterator[str]:
        bets = Bet.objects.select_related("table", "backs").defer("table__proof_data")
        for bet in self._each("bets", bets.prefetch_related("entries").iterator(500)):
            for fault in _faults_of_bet(bet):
                yield f"Bet {bet.pk}, at table {bet.table_id}: {fault}"

    def _games(self) -> Iterator[str]:
        tables = Table.objects.filter(state=Table.State.FINISHED).prefetch_related("seats")
        for table in self._each("games", tables.iterator(_PROOFS)):
            for fault in why_unproven(table.proof_data) or _faults_of_table(table):
                yield f"Azgh raban table {table.pk}: {fault}"
        matches = Match.objects.filter(state=Match.State.FINISHED)
        for match in self._each("games", matches.iterator(_PROOFS)):
            for fault in why_unproven(match.proof_data) or _faults_of_match(match):
                yield f"Beer Cart game {match.pk}: {fault}"


def _faults_of_force(force: int, rows: Iterable[tuple[Any, ...]]) -> Iterator[str]:
    held: Counter[Holding] = Counter()
    journal: Counter[Holding] = Counter()
    astray: set[Holding] = set()  # one wrong entry puts all that follow it out
    for _, resource, of_house, *figures in rows:
        holding = (resource, of_house)
        if len(figures) == 1:
            held[holding] = figures[0]
            continue
        seq, change, balance = figures
        journal[holding] += change
        if balance != journal[holding] and holding not in astray:
            astray.add(holding)
            yield (
                f"{_name(force, holding)}: entry {seq} shows a balance of {balance}, "
                f"but the entries up to it come to {journal[holding]:,}."
            )
    for holding in {**held, **journal}:
        if held[holding] != journal[holding]:
            yield (
                f"{_name(force, holding)}: the balance is {held[holding]:,}, "
                f"but the journal comes to {journal[holding]:,}."
            )


def _name(force: int, holding: Holding) -> str:
    resource, of_house = holding
    whose = f"{House.objects.filter(pk=of_house).first()} " if of_house else ""
    return f"Force {force} ({Force.objects.filter(pk=force).first()}), {whose}{resource}"


class Standing(NamedTuple):
    kind: str  # "settlement", "correction", or "turn" for an earlier phase's losses
    revision: int


def _standing_postings() -> dict[int, dict[int, Standing]]:
    """By engagement, the postings that have not been undone, oldest first."""
    found: defaultdict[int, dict[int, Standing]] = defaultdict(dict)
    postings = Posting.objects.filter(source__startswith="engagement:", undone_by=None)
    rows = postings.order_by("pk").values_list("pk", "source", "revision")
    for pk, source, revision in rows.iterator(_ROWS):
        _, engagement, kind, *_ = f"{source}:settlement".split(":")
        found[int(engagement)][pk] = Standing(kind, revision)
    return found


def _faults_of_unsettled(it: Engagement, postings: dict[int, Standing]) -> Iterator[str]:
    if it.is_open and it.topic.is_over:
        yield "it is still open, but the topic is over."
    for pk, (kind, revision) in postings.items():
        # A correction that reopens a battle takes its settlement back by difference.
        is_taken_back = it.is_open and Standing("correction", revision + 1) in postings.values()
        if (kind == "settlement" and not is_taken_back) or it.stage == Engagement.Stage.VOID:
            yield f"posting {pk} stands, but its stage is “{it.get_stage_display()}”."
    if it.is_open:
        due = losses_due(it).items()
        lost = [{"force_id": pk, "resource": what, "change": -count} for (pk, what), count in due]
        yield from _misposted(lost, postings, "its earlier phases say")


def _faults_of_settled(it: Engagement, postings: dict[int, Standing]) -> Iterator[str]:
    results = [posting for posting in postings.values() if posting.kind != "turn"]
    revisions = [posting.revision for posting in results if posting.kind == "settlement"]
    is_latest = revisions and results[-1].revision == it.revision
    # Only a correction can have reopened it between two settlements.
    if not is_latest or any(Standing("correction", n + 1) not in results for n in revisions[:-1]):
        yield f"it is at revision {it.revision}, but the settlements that stand are {revisions}."
    if unproven := why_unproven(proof := it.proof_data):
        yield from unproven
        return
    assert proof is not None
    turns, tally_versions = (
        list(it.turns.all()),
        sorted(it.tallies.all(), key=lambda drawn: drawn.version),
    )
    fought = {turn.tally_version_id for turn in turns}
    stored = {
        "topic": it.topic_id,
        "engagement": it.number,
        "revision": it.revision,
        "rulings": it.settings,
        "secret": it.secret,
        "commitment": it.commitment,
        "phrases": [it.attacker_phrase, it.defender_phrase],
        "phases": [
            {
                "first_turn": drawn.first_turn,
                "tally": drawn.tally_data,
                "roster": drawn.roster_data,
            }
            for drawn in [drawn for drawn in tally_versions if drawn.pk in fought]
            or tally_versions[-1:]
        ],
        "turns": [[turn.number, turn.record_data] for turn in turns],
        "ending": it.state_data and it.state_data["ending"],
        "fates": it.fates_data,
        "contest": it.contest_data,
        "blow": it.blow_data,
        "record": it.record_data,
        "rules_version": it.rules_version,
        **it.beacon_in_proof,
    }
    proven_turns = [[turn["number"], turn["record"]] for turn in proof["turns"]]
    yield from differences(stored, proof | {"turns": proven_turns})
    if proof["ending"] and not it.topic.nature.outlasts_its_fights:
        result = proof["ending"]["result"]
        if (it.topic.state, it.topic.result) != (Topic.State.FINISHED, result):
            yield f"the proof's result is “{result}”, but the topic has not finished that way."
    yield from _misposted(proof["posted"], postings, "the proof says")


def _misposted(proven: list[dict[str, Any]], postings: Iterable[int], says: str) -> Iterator[str]:
    due: Counter[tuple[Any, str]] = Counter()
    posted: Counter[tuple[Any, str]] = Counter()
    for loss in proven:
        due[loss["force_id"], loss["resource"]] -= loss["change"]
    dead = Entry.objects.filter(posting__in=postings, toll=Toll.DEAD, resource__in=["men", "ships"])
    for force, resource, change in dead.order_by().values_list("force", "resource", "change"):
        posted[force, resource] -= change
    for force, resource in {**due, **posted}:
        if due[force, resource] != posted[force, resource]:
            yield (
                f"{_name(force, (resource, None))}: {says} {due[force, resource]:,} "
                f"were lost, but the journal says {posted[force, resource]:,}."
            )


def _faults_of_bet(bet: Bet) -> Iterator[str]:
    cause = CoinEntry.Cause
    bettors = [pk for pk in (bet.maker_id, bet.taker_id) if pk]
    due = [(pk, cause.STAKE.value, -bet.stake) for pk in bettors]
    if bet.state == Bet.State.RETURNED:
        due += [(pk, cause.RETURNED.value, bet.stake) for pk in bettors]
    elif bet.state == Bet.State.PAID:
        won = bet.maker_id if bet.backs.outcome == Seat.Outcome.WON else bet.taker_id
        due.append((won or 0, cause.WON.value, 2 * bet.stake))
    elif bet.table.is_over:
        yield "its stakes are still held, but the game is over."
    if Counter(due) != Counter((it.patron_id, it.cause, it.change) for it in bet.entries.all()):
        yield f"its entries are not those of a bet of {bet.stake:,} that is {bet.state}."


def _faults_of_table(table: Table) -> Iterable[str]:
    try:
        stored: dict[str, Any] = {"table": table.pk, **summary_of(table.game)}
    except (Refusal, ValueError, TypeError):
        return ["its stored rolls and splits cannot be played."]
    # Bets are paid by the seats' outcomes, so those must be the proof's too.
    won = next((seat.name for seat in table.pair if seat.outcome == Seat.Outcome.WON), None)
    return {
        **dict.fromkeys(differences(stored, table.proof_data)),
        **dict.fromkeys(differences({"winner": won}, table.proof_data)),
    }


def _faults_of_match(match: Match) -> Iterable[str]:
    stored = {
        "game": match.pk,
        "secret": match.secret,
        "steps": [{"orders": step} for step in match.steps],
        "ending": match.how,
        "winner": match.winner,
    }
    return differences(stored, match.proof_data)
