from collections import deque

import pytest

from battles.games.azgh_raban.models import Patron
from battles.games.azgh_raban.services import challenges, ritual
from battles.games.azgh_raban.services.patrons import patron_of
from tests.cast import fresh
from warroom.accounts.models import Member

EVEN = (20, 40, 40)
FIRST, SECOND, TIE = (90, 10), (10, 90), (30, 30)  # rolls, by who wins the round


class Tavern:
    """Dori and Nori play, Balin judges, and Ori and Bofur look on."""

    def __init__(self, monkeypatch):
        names = ("dori", "nori", "balin", "ori", "bofur")
        self.everyone = [Member.objects.create_user(name) for name in names]
        self.dori, self.nori, self.balin, self.ori, self.bofur = self.everyone
        self.staff = Member.objects.create_user("keeper", is_staff=True)
        self._monkeypatch = monkeypatch

    def sit(self, judicator=None, players=None):
        """Accepted by all, and at the meal."""
        first, second = players or (self.dori, self.nori)
        table = challenges.challenge(actor=first, opponent=second, judicator=judicator)
        for member in filter(None, (second, judicator)):
            challenges.accept(actor=member, table=table)
        return table

    def players(self, table):
        return [seat.patron.member for seat in table.pair]

    def whisper(self, table, splits=(EVEN, EVEN)):
        for player in self.players(table):
            ritual.share_meal(actor=player, table=table)
        if table.judicator:
            ritual.call_for_tactics(actor=table.judicator, table=table)
        for player, split in zip(self.players(table), splits, strict=True):
            ritual.whisper(actor=player, table=table, split=split)
        return table

    def play(self, table, *rounds):
        """Each round is the two rolls, or None for the real dice."""
        for rolls in rounds:
            number = fresh(table).round
            judged = {"actor": table.judicator, "table": table, "round_number": number}
            if table.judicator:
                ritual.call_round(**judged)
            with self._monkeypatch.context() as patch:
                if rolls:
                    faces = deque(rolls)
                    patch.setattr(ritual, "roll_for", lambda *_, faces=faces: faces.popleft())
                for player in self.players(table):
                    ritual.roll(actor=player, table=table, round_number=number)
            if table.judicator:
                ritual.announce(**judged)
        return table

    def game(self, *rounds, judicator=None, players=None):
        return self.play(self.whisper(self.sit(judicator, players)), *rounds)

    def coins(self, *members):
        return [Patron.objects.get(pk=patron_of(it).pk).coins for it in members]


@pytest.fixture
def tavern(db, monkeypatch):
    return Tavern(monkeypatch)
