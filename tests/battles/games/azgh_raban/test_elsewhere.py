import pytest

from battles.games.azgh_raban.models import Table
from battles.games.azgh_raban.selectors.scene import Scene
from battles.proofs.verifier import verify
from tests.cast import Api


class Judge:
    def __init__(self, member, first="Thrain", second="Elfwine"):
        self.member, self.api = member, Api(member)
        self.pk = self.api.do("tavern/judge/", first=first, second=second)["id"]
        self.path = f"tavern/tables/{self.pk}/"

    def types(self, what, **body):
        self.api.do(f"{self.path}{what}/", **body)
        return self

    def to_two_nil(self):
        self.types("splits", first="0 wp - 46 wp - 54 wp", second="20/40/40")
        self.types("rolls", round=1, first="Thrain rolls 99 (1-100)", second=10)
        return self.types("rolls", round=2, first=90, second=10)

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
    Judge(tavern.balin).to_two_nil().types("silence", player=1, is_refusal=True)
    assert not Judge(tavern.ori).table.pair[1].is_coward
    again = Judge(tavern.balin, " ELFWINE", "Oin")
    assert again.lines[0] == "Coward's way: Esteemed Elfwine takes -50 in every round."


def test_a_slip_is_taken_back_with_its_brand(tavern):
    judge = Judge(tavern.balin).to_two_nil().types("silence", player=1, is_refusal=True)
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
