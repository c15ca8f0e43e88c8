import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.utils import timezone

from battles.games.azgh_raban.models import Table
from battles.games.azgh_raban.selectors.records import brands_of, records
from battles.games.azgh_raban.services import challenges, chat, order, ritual
from battles.proofs.verifier import verify
from ledgers.services.characters import add_character
from tests.battles.games.azgh_raban.conftest import EVEN, FIRST, SECOND, TIE
from tests.cast import Api, fresh, refused
from tests.markup import squeezed
from warroom.members.deletion import delete_own_account
from warroom.world.lock import current_stamp


def let_the_deadline_pass(table):
    Table.objects.filter(pk=table.pk).update(moved_at=timezone.now() - timedelta(days=3))


def record_of(member):
    return records().get(member=member)


def is_penalised(tavern, judicator=None):
    return tavern.whisper(tavern.sit(judicator)).pair[1].is_coward


def brand_nori(tavern, judicator=None):
    table = tavern.game(FIRST, FIRST, judicator=judicator)
    ritual.refuse_third_round(actor=tavern.nori, table=table)
    return table


def test_a_player_cannot_judge_and_a_barred_member_is_replaced(tavern):
    for judicator in (tavern.dori, tavern.nori):
        with refused("judges_own_game"):
            tavern.sit(judicator)
    table = tavern.whisper(tavern.sit(tavern.balin))
    order.bar_from_judging(actor=tavern.staff, member=tavern.balin, is_barred=True, reason="Bias")
    assert (fresh(table).judicator, fresh(table).state) == (None, "rolling")
    with refused("barred"):
        tavern.sit(tavern.balin)
    assert Table.objects.count() == 1


def test_a_roll_before_the_call_and_a_second_roll_change_nothing(tavern):
    table = tavern.whisper(tavern.sit(tavern.balin))
    roll = {"actor": tavern.dori, "table": table, "round_number": 1}
    with refused("not_called", "Azgh RABAN!"):
        ritual.roll(**roll)
    ritual.call_round(actor=tavern.balin, table=table, round_number=1)
    face = ritual.roll(**roll)
    with refused("already_rolled", f"You rolled {face}"):
        ritual.roll(**roll)
    with refused("too_late"):
        ritual.whisper(actor=tavern.dori, table=table, split=(100, 0, 0))
    with refused("not_now", "nori to roll"):
        ritual.announce(actor=tavern.balin, table=table, round_number=1)
    assert [it.rolls for it in fresh(table).pair] == [[face], []]


def test_being_a_dwarf_belongs_to_the_character(tavern):
    gimli = add_character(actor=tavern.staff, name="Gimli", player=tavern.dori, is_dwarf=True)
    with refused("not_your_character"):
        challenges.play_the_computer(actor=tavern.nori, character=gimli)
    seats = [
        challenges.play_the_computer(actor=tavern.dori, character=it).pair[0]
        for it in (gimli, None)
    ]
    assert [(it.name, it.is_dwarf) for it in seats] == [("Gimli", True), ("dori", False)]


def test_a_newcomer_plays_the_computer_through_the_api(tavern):
    api = Api(tavern.ori)
    path = f"tavern/tables/{api.do('tavern/computer/')['id']}/"
    api.do(path + "meal/")
    assert api.read(path)["seats"][1]["seal"]
    wrong = api.post(path + "whisper/", {"split": "30-30-30"})
    assert "makes 90" in wrong.json()["errors"]["split"][0]
    api.do(path + "whisper/", split="My war points will be 20-40-40", phrase="ale")
    assert api.get(path + "proof/").status_code == 404
    for number in (1, 2, 3):
        api.do(path + "roll/", round=number)
    assert api.read(path)["state"] == "finished"
    assert verify(api.read(path + "proof/")).digest in api.read(path + "post/")["parts"][0]


@pytest.mark.parametrize("who", [None, "nori", "ori", "staff", "dori", "balin"])
def test_only_the_player_and_the_judicator_learn_a_pool_early(tavern, browse, who):
    table = tavern.whisper(tavern.sit(tavern.balin), [(13, 16, 71), EVEN])
    tavern.play(table, (2, 3))
    ritual.call_round(actor=tavern.balin, table=table, round_number=2)
    member, own = who and getattr(tavern, who), f"tavern/tables/{table.pk}/"
    patron = f"tavern/players/{table.pair[0].patron_id}/"
    both = [own, f"{own}post/", patron]
    pages = [*both, f"{own}live/", f"{own}check/", f"{own}whisper/", "tavern/", "notices/", ""]
    routes = [*both, "tavern/tables/", f"{own}lines/", f"{own}proof/"]
    texts = [browse(member).get(f"/{it}").text for it in pages]
    texts += [Api(member).get(it).text for it in routes]
    assert any("+13" in it for it in texts)
    assert any(re.search(r"16\W{1,2}71", it) for it in texts) == (who in ("dori", "balin"))
    assert not any(table.secret in it or table.pair[0].salt in it for it in texts)


def test_records_count_results_and_feats(tavern):
    tavern.game((80, 1), FIRST, SECOND)
    tavern.game(TIE, TIE, FIRST)
    dori, nori = record_of(tavern.dori), record_of(tavern.nori)
    assert (dori.won, dori.drawn, dori.lost, dori.perfect_strikes) == (1, 1, 0, 1)
    assert (nori.won, nori.drawn, nori.lost, nori.binaskaths) == (0, 1, 1, 1)


def test_a_brand_waits_for_its_judicator_and_lasts_one_game(tavern):
    brand_nori(tavern, tavern.balin)
    assert brands_of(record_of(tavern.nori)) == ["under balin"]
    assert [is_penalised(tavern, it) for it in (None, tavern.ori)] == [False, False]
    table = tavern.game(TIE, TIE, TIE, judicator=tavern.balin)
    assert [it.throws[1].total for it in table.game.rounds] == [0, 20, 20]
    assert not is_penalised(tavern, tavern.balin)
    assert brands_of(record_of(tavern.nori)) == []


@pytest.mark.parametrize("how", ["deleted", "barred"])
def test_the_house_serves_the_brand_of_a_judicator_who_is_gone(tavern, how):
    brand_nori(tavern, tavern.balin)
    if how == "deleted":
        delete_own_account(member=tavern.balin)
    else:
        order.bar_from_judging(actor=tavern.staff, member=tavern.balin, is_barred=True, reason="No")
    assert brands_of(record_of(tavern.nori)) == ["under the house"]
    assert [is_penalised(tavern, it) for it in (tavern.ori, None, None)] == [False, True, False]


def test_bettors_see_a_brand_before_it_is_applied(tavern, browse):
    brand_nori(tavern)
    pages = [browse().get(tavern.sit(it).get_absolute_url()).text for it in (None, tavern.balin)]
    assert ["Branded" in it for it in pages] == [True, False]


def test_brands_never_stack_and_outlast_a_game_that_is_called_off(tavern):
    for table in [tavern.game(FIRST, FIRST), tavern.game(FIRST, FIRST)]:
        ritual.refuse_third_round(actor=tavern.nori, table=table)
    order.call_off(actor=tavern.staff, table=tavern.game())
    assert tavern.game(TIE).game.rounds[0].throws[1].total == 0
    assert not is_penalised(tavern)


def test_only_a_refusal_at_two_down_brands(tavern):
    table = tavern.game(FIRST)
    with refused("cannot_refuse"):
        ritual.refuse_third_round(actor=tavern.nori, table=table)
    ritual.forfeit(actor=tavern.nori, table=table)
    assert (table.pair[0].outcome, is_penalised(tavern)) == ("won", False)
    with refused("is_a_refusal"):
        ritual.forfeit(actor=tavern.nori, table=tavern.game(FIRST, FIRST))


def test_the_judicator_may_call_silence_a_refusal(tavern):
    table = tavern.game(FIRST, FIRST, judicator=tavern.balin)
    with refused("forbidden"):
        order.rule_on_silence(actor=tavern.staff, table=table, player=1, is_refusal=True)
    order.rule_on_silence(actor=tavern.balin, table=table, player=1, is_refusal=True)
    assert is_penalised(tavern, tavern.balin)


def test_after_the_deadline_the_one_who_waits_can_claim(tavern):
    table = tavern.game()
    ritual.roll(actor=tavern.dori, table=table, round_number=1)
    with refused("not_overdue"):
        order.rule_on_silence(actor=tavern.dori, table=table, player=1)
    let_the_deadline_pass(table)
    chat.say(actor=tavern.nori, table=table, text="Talk is no move.")
    with refused("not_abandoned"):
        order.call_off(actor=tavern.nori, table=table)
    with refused("not_now"):
        order.rule_on_silence(actor=tavern.nori, table=table, player=0)
    order.rule_on_silence(actor=tavern.dori, table=table, player=1)
    assert table.game.ending == ("forfeit", 0)


def test_an_absent_judicator_gives_way_to_the_house(tavern):
    table = tavern.whisper(tavern.sit(tavern.balin))
    let_the_deadline_pass(table)
    order.hand_to_the_house(actor=tavern.dori, table=table)
    assert tavern.play(table, None, None, None).state == "finished"


def test_the_judicator_hushes_and_removes_onlookers(tavern, browse):
    table = tavern.sit(tavern.balin)
    chat.say(actor=tavern.ori, table=table, text="/me <b>jeers</b>")
    deal = {"actor": tavern.balin, "table": table, "member": tavern.ori}
    order.set_standing(**deal, standing="hushed")
    with refused("hushed"):
        chat.say(actor=tavern.ori, table=table, text="But")
    assert "ori &lt;b&gt;jeers" in squeezed(browse().get(table.get_absolute_url()).text)
    order.set_standing(**deal, standing="removed")
    assert "jeers" not in browse().get(table.get_absolute_url()).text
    with refused("not_an_onlooker"):
        order.set_standing(**deal | {"member": tavern.dori}, standing="hushed")
    with refused("no_such_emote"):
        chat.say(actor=tavern.dori, table=table, text="/w balin 20-40-40")


def test_talk_takes_no_lock_and_is_said_once(tavern, browse):
    table, api, client = tavern.sit(), Api(tavern.ori), browse(tavern.bofur)
    stamp, say = current_stamp(), f"tavern/tables/{table.pk}/say/"
    for _ in range(2):
        api.post(say, {"text": "Hail"}, headers={"Idempotency-Key": "hail"})
        client.post(f"/{say}", {"text": "Ho", "once": "ho"})
    assert [it.text for it in table.lines.filter(kind="speech")] == ["Hail", "Ho"]
    assert (current_stamp(), fresh(table).revision) == (stamp, table.revision + 2)


def test_a_move_that_overlaps_talk_is_still_news(tavern):
    table = fresh(tavern.sit())
    before = table.revision
    chat.say(actor=tavern.ori, table=fresh(table), text="Hail")
    table.save()
    table.save_news()
    assert table.revision == fresh(table).revision == before + 2


def test_a_poll_with_no_news_is_one_query(tavern, browse, django_assert_num_queries):
    table, client = tavern.sit(), browse(tavern.ori)
    with django_assert_num_queries(1):
        response = client.get(f"/tavern/tables/{table.pk}/live/?revision={table.revision}")
    assert response.status_code == 204


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("secret",), "0" * 64, "commitment"),
        (("players", 0, "pools"), [40, 20, 40], "seal on dori's split"),
        (("players", 0, "dwarf"), True, "Round 1, points"),
        (("phrases",), ["a", "b"], "Round 1, rolls"),
        (("rounds", 1, "totals"), [500, 0], "Round 2, totals"),
        (("rounds",), [], "The ending"),
        (("winner",), "somebody", "The winner"),
        (("coward",), "nori", "The coward"),
    ],
)
def test_a_changed_proof_is_caught(tavern, path, value, words):
    proof = fresh(tavern.game(None, None, None)).proof_data
    verify(proof)
    part = forged = deepcopy(proof)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with refused("proof_differs", words):
        verify(forged)


def test_a_forfeit_before_any_split_has_a_proof(tavern):
    table = tavern.sit()
    ritual.forfeit(actor=tavern.dori, table=table)
    assert "0 rounds" in verify(fresh(table).proof_data).lines[0]
