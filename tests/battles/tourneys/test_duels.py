import pytest

from battles.proofs.verifier import verify
from battles.services.lineups import Lineup
from battles.tourneys.services import duels
from ledgers.models import Character
from ledgers.selectors.skills import skill_today
from ledgers.services import characters, secrecy
from tests import audited
from tests.cast import Api, fresh, refused
from warroom.world.services import show_odds


def test_it_goes_round_by_round_with_the_odds_as_they_stand(cast, lists):
    Character.objects.filter(pk=lists.robb.pk).update(skills={"arms": 3})
    ned, tywin = Api(cast.ned), Api(cast.tywin)
    pair = {"challenger": lists.robb.pk, "opponent": lists.jaime.pk}
    path = f"duels/{ned.do('duels/new/', stakes='blunted', phrase='ice', **pair)['id']}/"
    assert tywin.read(path)["wins"][0] == pytest.approx(0.81561613504)
    tywin.do(f"{path}accept/", phrase="fire")
    Character.objects.update(skills={})
    seen = []
    while (duel := Api().read(path))["state"] == "fighting":
        assert (len(duel["rounds"]), duel["secret"], duel["skills"]) == (len(seen), None, [3, 0])
        seen.append(duel["wins"][0])
        (ned, tywin)[len(seen) % 2].do(f"{path}fight/", round_number=duel["next_round"])
        assert ned.post(f"{path}fight/", {"round_number": duel["next_round"]}).status_code == 409
    assert len(set(seen)) > 3
    assert (min(duel["stamina"]), duel["wins"], audited.faults()) == (0, None, [])
    proof = Api().read(f"{path}proof/")
    verify(proof, duel["digest"])
    with refused("proof_differs", "The duel, round 1"):
        verify(proof | {"phrases": ["ice", "water"]})


def test_nobody_but_the_two_players_can_consent(cast, lists):
    with refused("forbidden"):
        duels.challenge(
            actor=cast.staff, challenger=lists.robb, opponent=lists.jaime, stakes="sharp"
        )
    duel = lists.challenge("to_the_death")
    for other in (cast.ned, cast.staff, cast.reader):
        with refused("forbidden"):
            duels.accept(actor=other, duel=duel)
    with refused("stale"):
        duels.play(actor=cast.ned, duel=duel, round_number=1)
    duels.decline(actor=cast.tywin, duel=duel)
    assert duel.outcome == "Jaime declines the challenge."
    assert not cast.tywin.notices.filter(key=duel.notice_key).exists()


def test_staff_answer_for_a_character_with_no_player(cast, lists, browse):
    duel = lists.challenge(opponent=cast.character("Edmure", cast.tully), at_once=True)
    assert duel.get_absolute_url() in browse(cast.staff).get("/").text
    duels.accept(actor=cast.staff, duel=duel)
    assert duel.winner == lists.robb


def test_a_death_is_posted_once_and_a_void_undoes_it(cast, lists):
    duel = lists.duel("to_the_death")
    assert (fresh(lists.jaime).state, duel.postings.count(), audited.faults()) == ("dead", 1, [])
    (line,) = Api().read(f"characters/{lists.jaime.pk}/")["record"]
    assert (line["what"], line["result"]) == ("A duel with Robb, to the death", duel.outcome)
    duels.void_duel(duel=duel, **cast.by_staff)
    jaime = fresh(lists.jaime)
    assert (jaime.state, jaime.force, audited.faults()) == ("free", lists.jaime.force, [])


def test_a_wound_heals_by_the_clock(cast, lists):
    lists.falls_are("wounded")
    cast.rule(wound_days=2)
    lists.duel()
    lists.duel()
    cast.end_days()
    assert skill_today(lists.jaime, "joust") == -4
    cast.end_days()
    assert skill_today(lists.jaime, "joust") == 0
    assert cast.tywin.notices.filter(text="Jaime's wound has healed.").count() == 2


@pytest.mark.parametrize("change", ["state", "player"])
def test_a_challenge_lapses_with_its_challenger(cast, lists, time, change):
    duel, edit = lists.challenge(), {"state": "dead", "player": cast.reader}
    time.run(seconds=5)
    assert fresh(duel).state == "offered"
    characters.edit_character(character=lists.robb, **{change: edit[change]}, **cast.by_staff)
    with refused("unfit" if change == "state" else "stale"):
        duels.accept(actor=cast.tywin, duel=duel)
    time.run(seconds=5)
    assert fresh(duel).state == "called_off"


def test_a_duel_waits_while_one_of_the_two_commands_a_battle(cast, lists, browse):
    duel = lists.duel("to_the_death", at_once=False)
    lions = cast.army(cast.lannister, 900, characters=[lists.jaime])
    cast.open(Lineup([lions], [lists.jaime]), [cast.army(cast.stark, 900)])
    with refused("unfit"):
        duels.play(actor=cast.ned, duel=duel, round_number=1)
    page = browse(cast.ned).get(duel.get_absolute_url()).text
    assert ("Jaime cannot take the field now." in page, "Fight round" in page) == (True, False)


def test_one_duel_at_a_time_and_no_flood_of_challenges(cast, lists, monkeypatch):
    lists.duel(at_once=False)
    second = lists.challenge()
    with refused("unfit", "another duel"):
        duels.accept(actor=cast.tywin, duel=second)
    with refused("challenged_twice"):
        lists.challenge()
    with refused("same_character"):
        lists.challenge(opponent=lists.robb)
    monkeypatch.setattr(duels, "MAX_CHALLENGES", 1)
    with refused("past_limit"):
        lists.challenge(opponent=cast.character("Edmure", cast.tully))


def test_a_hidden_characters_challenge_is_hidden_until_it_is_accepted(cast, lists):
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    duel = lists.challenge()

    def statuses():
        return [Api(it).get(f"duels/{duel.pk}/").status_code for it in (cast.reader, cast.tywin)]

    assert (statuses(), Api().read("duels/")["results"]) == ([404, 200], [])
    duels.accept(actor=cast.tywin, duel=duel)
    assert statuses() == [200, 200]


def test_with_the_odds_off_none_are_shown(cast, lists, browse):
    duel, tourney = lists.challenge(), lists.start(lists.with_both())
    pages = [it.get_absolute_url() for it in (duel, tourney.matches.get())]
    assert all("99.9%" in browse().get(it).text for it in pages)
    show_odds(shows_odds=False, **cast.by_staff)
    assert not any("99.9%" in browse().get(it).text for it in pages)
    assert Api().read(f"duels/{duel.pk}/")["wins"] is None


def test_a_duel_that_a_death_breaks_off_has_a_proof_of_its_rounds(cast, lists, time):
    duel = lists.duel(at_once=False)
    duels.play(actor=cast.ned, duel=duel, round_number=1)
    characters.edit_character(character=lists.jaime, state="dead", **cast.by_staff)
    second = lists.challenge(opponent=cast.character("Edmure", cast.tully))
    duels.accept(actor=cast.staff, duel=second)
    time.run(seconds=5)
    assert (fresh(duel).outcome, audited.faults()) == ("Jaime can no longer fight it.", [])
    assert "its 1 round " in verify(fresh(duel).proof_data).lines[0]
