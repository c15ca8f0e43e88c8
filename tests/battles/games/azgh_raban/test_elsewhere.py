from datetime import timedelta

import pytest

from battles.games.azgh_raban.models import Table
from battles.games.azgh_raban.selectors.records import brands_of, records
from battles.games.azgh_raban.selectors.scene import Scene
from battles.proofs.verifier import verify
from tests.cast import Api
from warroom.members.deletion import delete_own_account


class Judge:
    def __init__(self, member, first="Thrain", second="Elfwine"):
        self.member, self.api = member, Api(member)
        self.pk = self.api.do("tavern/judge/", first=first, second=second)["id"]
        self.path = f"tavern/tables/{self.pk}/"

    def types(self, what, **body):
        self.api.do(f"{self.path}{what}/", **body)
        return self

    def to_one_nil(self):
        self.types("splits", first="0 wp - 46 wp - 54 wp", second="20/40/40")
        return self.types("rolls", round=1, first=99, second=10)

    def to_two_nil(self):
        return self.to_one_nil().types("rolls", round=2, first=90, second=10)

    def to_a_refusal(self):
        return self.to_two_nil().types("silence", player=1, is_refusal=True)

    @property
    def is_penalised(self):
        return self.table.pair[1].is_coward

    def take_back(self):
        return self.types("take-back", revision=self.table.revision)

    @property
    def table(self):
        return Table.objects.get(pk=self.pk)

    @property
    def lines(self):
        return [it.text for it in Scene(self.table, self.member).latest_calls]


def test_each_announcement_is_one_line_to_copy(tavern):
    judge = Judge(tavern.balin)
    assert judge.lines == ["Share with me your tactics!"]
    assert judge.to_two_nil().lines == [
        "Round 2: Esteemed Thrain rolls 90, +46 war points, for a total of 136. Esteemed Elfwine "
        "rolls 10, +40 war points, for a total of 50. Esteemed Thrain wins it.",
        "Azgh RABAN!",
    ]
    judge.types("rolls", round=3, first=5, second=50)
    assert judge.lines[-1] == "Esteemed Thrain wins the game, by 2 rounds to 1!"
    assert "unproven" in verify(judge.table.proof_data).lines[1]


def test_a_name_keeps_its_brand_with_the_judicator_who_gave_it(tavern):
    Judge(tavern.balin).to_a_refusal()
    assert not Judge(tavern.ori).table.pair[1].is_coward
    again = Judge(tavern.balin, " ELFWINE", "Oin")
    assert again.lines[0] == "Coward's way: Esteemed Elfwine takes -50 in every round."


def test_a_slip_is_taken_back_with_its_brand(tavern):
    judge = Judge(tavern.balin).to_a_refusal()
    assert (judge.take_back().table.round, judge.take_back().table.round) == (3, 2)
    assert not Judge(tavern.balin).table.pair[1].is_coward


def test_bad_typing_changes_nothing_and_says_why(tavern):
    judge = Judge(tavern.balin).to_two_nil()

    def answer(api, what, **body):
        return api.post(f"{judge.path}{what}/", body).json()

    assert answer(judge.api, "rolls", round=2, first=1, second=1)["code"] == "already_rolled"
    assert (
        "1 to 100" in answer(judge.api, "rolls", round=3, first=0, second=1)["errors"]["first"][0]
    )
    swapped = answer(judge.api, "rolls", round=3, first="[9:05] Elfwine rolled a 7", second=1)
    assert swapped["errors"]["first"] == ["That line is Elfwine's roll."]
    assert answer(judge.api, "splits", first="0-0-100", second="0-0-100")["code"] == "not_now"
    assert answer(Api(tavern.ori), "bet", backs=0, stake=1)["code"] == "no_bets"
    assert [it.rolls for it in judge.table.pair] == [[99, 90], [10, 10]]
    same = judge.api.post("tavern/judge/", {"first": "Oin", "second": "oin"})
    assert same.json()["code"] == "own_opponent"


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("Gloin-ArgentDawn rolls 57 (1-100)", "That line is Gloin's roll."),
        ("[9:05] Bofur rolls 57", "That line names Bofur. If that is Oin, type only the number."),
        ("[21:05:10] Óin-ArgentDawn rolls 57 (1-100)", None),
        ("9:05 PM You roll 57", None),
        ("[9:05] rolled a 57", None),
    ],
)
def test_a_pasted_roll_must_be_the_players_own(tavern, line, fault):
    judge = Judge(tavern.balin, "Oin", "Gloin").types("splits", first="0-0-100", second="0-0-100")
    answer = judge.api.post(f"{judge.path}rolls/", {"round": 1, "first": line, "second": 2}).json()
    assert answer.get("errors", {}).get("first", [None]) == [fault]
    assert judge.table.pair[0].rolls == ([] if fault else [57])


def test_a_whisper_in_the_wrong_box_is_refused(tavern):
    judge = Judge(tavern.balin, "Oin", "Gloin")
    line = "[20:15] Gloin-ArgentDawn whispers: 20 40 40"
    answer = judge.api.post(f"{judge.path}splits/", {"first": line, "second": line}).json()
    assert answer["errors"] == {"first": ["That line is Gloin's whisper."]}


def test_retyping_starts_from_the_splits_that_were_typed(tavern, browse):
    judge = Judge(tavern.balin).types("splits", first="0 46 54", second="20/40/40")
    page = browse(tavern.balin).get(f"/{judge.path}splits/").text
    assert 'value="0-46-54"' in page
    assert 'value="20-40-40"' in page


def test_a_brand_goes_to_the_game_that_is_played_not_to_a_table_opened_by_mistake(tavern):
    Judge(tavern.balin).to_a_refusal()
    mistake = Judge(tavern.balin, "Oin").types("splits", first="0-0-100", second="0-0-100")
    real = Judge(tavern.balin).to_one_nil()
    assert real.table.game.rounds[0].throws[1].total == 10 + 20 - 50
    assert mistake.lines == ["Esteemed Elfwine bears no brand now.", "Azgh RABAN!"]
    assert (mistake.is_penalised, Judge(tavern.balin).is_penalised) == (False, False)
    real.take_back()
    assert (mistake.is_penalised, real.is_penalised) == (True, True)
    mistake.types("silence", player=0)
    assert (mistake.is_penalised, real.is_penalised) == (True, False)


def test_a_table_opened_ahead_of_time_gets_the_brand_and_loses_it_with_the_slip(tavern):
    ahead = Judge(tavern.balin, "Oin")
    slip = Judge(tavern.balin).to_a_refusal()
    assert ahead.lines[0] == "Coward's way: Esteemed Elfwine takes -50 in every round."
    slip.take_back()
    assert not ahead.is_penalised


def test_a_guests_brand_lapses_with_the_judicators_account(tavern):
    Judge(tavern.balin).to_a_refusal()
    assert brands_of(records().get(name="Elfwine")) == ["under balin"]
    delete_own_account(member=tavern.balin)
    assert brands_of(records().get(name="Elfwine")) == []


def test_the_lines_to_copy_outlast_retyping_hushing_and_taking_back(tavern):
    judge = Judge(tavern.balin)
    for split in ("0-0-100", "0-100-0"):
        assert judge.types("splits", first=split, second=split).lines == ["Azgh RABAN!"]
    after_one = judge.to_one_nil().lines
    assert judge.types("onlookers", member="ori", standing="hushed").lines == after_one
    judge.types("rolls", round=2, first=9, second=9).take_back()
    misspoke = "The judicator misspoke. The game stands as before round {}."
    assert judge.lines == [misspoke.format(2), *after_one]
    assert judge.take_back().lines == [misspoke.format(1), "Azgh RABAN!"]


@pytest.mark.parametrize("slip", ["forfeit", "beard"])
def test_an_early_ending_keeps_the_splits_for_a_day(tavern, browse, slip):
    judge = Judge(tavern.balin).types("splits", first="100-0-0", second="13-16-71")
    if slip == "forfeit":
        judge.types("silence", player=1)
    else:
        judge.types("rolls", round=1, first=100, second=5)

    def shown_to(member):
        pages = [browse(member).get(f"/{judge.path}{it}") for it in ("", "post/", "check/")]
        routes = [Api(member).get(judge.path + it) for it in ("", "proof/", "lines/")]
        return sum(any(x in it.text for x in ("16-71", "16,71")) for it in pages + routes)

    assert [shown_to(it) for it in (None, tavern.staff, tavern.balin)] == [0, 0, 3]
    assert "for a day" in Api().get(f"{judge.path}proof/").json()["message"]
    Table.objects.update(moved_at=judge.table.moved_at - timedelta(days=1))
    assert shown_to(None) == 3
