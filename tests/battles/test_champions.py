"""Single combat as a duel between characters."""

import json
import sqlite3
from contextlib import closing
from copy import deepcopy

import pytest

from battles.models import Offer
from battles.options.parley import offer_options, parley_options
from battles.proofs.verifier import verify
from battles.selectors.waiting import next_steps, open_battle
from battles.services import assaults, champions, parley, turns
from battles.services.lineups import Lineup
from battles.services.listener import BattlesListener
from ledgers.models import Blockade, Character, Skill
from ledgers.selectors.skills import skill_today
from ledgers.services import characters, infirmary, skills
from ledgers.services.secrecy import hide_ledgers
from tests import audited
from tests.battles.mistakes import bonus, correct, leave, void
from tests.cast import HIGH, LOW, Api, Cast, fresh, refused
from tests.commands import succeed
from warroom.accounts.viewer import Viewer
from warroom.core.options import unbarred
from warroom.ops.backups.taking import back_up
from warroom.world.services import show_odds

ALWAYS_WOUNDS = {"dead_up_to": 0, "maimed_up_to": 0, "wounded_up_to": 100}


class Field:
    """Jaime cannot lose a round. Tywin and Ned captain the sides, and the reader plays Jon."""

    def __init__(self, cast):
        self.cast = cast
        cast.rule(single_combat="duel", **ALWAYS_WOUNDS)
        Skill.objects.filter(slug="arms").update(cap=30)
        self.jaime = cast.character("Jaime", cast.lannister)
        self.robb = cast.character("Robb", cast.stark)
        self.jon = cast.character("Jon", cast.stark, player=cast.reader)
        self.rate(self.jaime, 30)

    def rate(self, character, arms):
        skills.set_ratings(character=character, ratings={"arms": arms}, **self.cast.by_staff)

    def open(self, allies=(), **options):
        cast = self.cast
        lions = cast.army(cast.lannister, 900, characters=[self.jaime])
        wolves = cast.army(cast.stark, 900, characters=[self.robb, self.jon])
        self.battle = cast.open([lions], Lineup([wolves, *allies], [self.robb]), **options)
        self.topic = self.battle.topic
        return self

    def besiege(self, **options):
        self.topic = self.cast.siege(part={"characters": [self.jaime]}, **options)
        return self

    def challenge(self, duel_stakes="sharp", stakes="honour", **changes):
        own = {"actor": self.cast.tywin, "side": "attacker", "character": self.jaime} | changes
        self.offer = champions.challenge_with_champion(
            topic=self.topic, stakes=stakes, duel_stakes=duel_stakes, **own
        )
        return self.offer

    def send(self, character):
        champions.send_champion(actor=self.cast.ned, offer=self.offer, character=character)
        return fresh(self.offer).duel

    def answer(self, character, consents=True, actor=None, **seen):
        champion = self.offer.named.filter(character=character).last()
        actor = actor or character.player
        champions.answer_for_champion(actor=actor, champion=champion, consents=consents, **seen)

    def waits(self):
        steps = [(it.who, it.what) for it in next_steps(fresh(self.topic))]
        return [it for it in steps if "tally" not in it[1] and "Coin" not in it[1]]

    def offered(self, member):
        return [it.label for it in unbarred(offer_options(Viewer(member), fresh(self.offer)))]

    def read(self):
        return Api().read(f"topics/{self.topic.pk}/")["offers"][-1]


@pytest.fixture
def field(cast):
    yield Field(cast)
    assert audited.faults() == []


@pytest.mark.slow
def test_a_duel_is_fought_shown_posted_proved_and_voided(field, cast, browse):
    field.open().challenge(stakes="retreat")
    duel = field.send(field.robb)
    topic = fresh(field.topic)
    assert (topic.result, topic.outcome) == ("attacker", duel.outcome)
    assert duel.outcome.endswith("rounds. Robb is wounded. Stark retreats.")
    assert skill_today(field.robb, "arms") == -2
    for path in (topic.get_absolute_url(), f"{topic.get_absolute_url()}post/"):
        assert "Jaime strikes for" in browse().get(path).text
    (line,) = Api().read(f"characters/{field.robb.pk}/")["record"]
    assert line["result"].startswith("Lost to Jaime in")
    assert line["result"].endswith("Wounded.")

    verify(Api().read(f"topics/{topic.pk}/proof/"), duel.digest)
    void(cast, topic)
    assert skill_today(field.robb, "arms") == 0
    assert Api().read(f"characters/{field.robb.pk}/")["record"][0]["is_void"]
    assert "Void</span>" in browse().get(field.robb.get_absolute_url()).text


def test_a_proof_that_was_tampered_with_fails(field):
    field.open().challenge()
    proof = field.send(field.robb).proof_data
    for code, change in (
        ("proof_differs", lambda it: it["bout"]["entrants"][1].update(skill=5)),
        ("proof_differs", lambda it: it["bout"].update(stakes="blunted")),
        ("proof_differs", lambda it: it["rulings"].update(stamina=31)),
        ("proof_differs", lambda it: it["record"].update(winner=1)),
        ("proof_differs", lambda it: it["record"]["rounds"].pop()),
        ("not_a_proof", lambda it: it["bout"].update(kind="joust")),
        ("not_a_proof", lambda it: it.update(rules_version=2)),
    ):
        change((forged := deepcopy(proof))["record"])
        with refused(code):
            verify(forged)


def test_a_player_who_is_not_the_captain_is_asked_and_sees_the_odds(field, cast):
    field.rate(field.jon, 30)
    field.open().challenge()
    assert field.waits() == [(cast.ned, "answer the challenge")]
    assert field.send(field.jon).stage == "tally"
    assert field.waits() == [(cast.reader, "say whether Jon fights the single combat")]
    assert "you must say whether Jon fights" in cast.reader.notices.first().text
    assert field.offered(cast.reader) == ["Answer for Jon"]
    named = field.read()["duel"]["champions"]
    assert [(round(it["chance"], 9), it["awaits_consent"]) for it in named] == [
        (0.5, False),
        (0.5, True),
    ]
    with refused("forbidden"):
        field.answer(field.jon, actor=cast.ned)
    Api(cast.reader).do(f"champions/{named[1]['id']}/answer/", consents=True)
    assert (field.read()["state"], field.waits()) == ("accepted", [])


def test_the_odds_are_nowhere_once_staff_turn_them_off(field, cast, browse):
    field.open().challenge()
    form = f"/offers/{field.offer.pk}/champion/"
    assert "Robb, skill +0, 0.0% to win" in browse(cast.ned).get(form).text
    field.send(field.jon)
    show_odds(shows_odds=False, **cast.by_staff)
    assert "to win" not in browse(cast.ned).get(form).text
    assert [it["chance"] for it in field.read()["duel"]["champions"]] == [None, None]


def test_blunted_weapons_need_no_consent_and_hurt_nobody(field):
    field.open().challenge("blunted")
    assert field.send(field.jon).stage == "settled"
    assert not field.jon.injuries.exists()


def test_staff_who_stand_in_for_a_captain_do_not_consent_for_a_player(field, cast):
    field.open().challenge("to_the_death", actor=cast.staff)
    assert field.send(field.robb).stage == "tally"
    field.answer(field.jaime, actor=cast.staff)
    assert fresh(field.robb).state == "dead"
    assert cast.tywin.notices.filter(text__startswith="maester answered").exists()


def test_a_refusal_lets_the_side_send_another_and_the_challenger_is_asked_again(field, cast):
    field.open().challenge()
    field.send(field.jon)
    jons = field.offer.named.last().pk
    field.answer(field.jon, consents=False)
    with refused("may_not_fight", "has refused"):
        field.send(field.jon)
    assert field.send(field.robb).stage == "tally"
    assert field.waits() == [(cast.tywin, "say whether Jaime fights the single combat")]
    with refused("stale", "opponent has changed"):
        field.answer(field.jaime, against=jons)
    field.answer(field.jaime, consents=False)
    assert (fresh(field.offer).state, fresh(field.offer).duel.stage) == ("withdrawn", "dropped")


def test_a_dead_commander_leaves_the_tally_and_a_void_brings_them_back(field, cast):
    field.open().challenge("to_the_death")
    wolves = fresh(field.robb).force
    field.send(field.robb)
    battle = fresh(field.battle)
    assert (battle.tally.defender.commanders, battle.tally_version.version) == ((), 2)
    assert [it.what.split()[0] for it in next_steps(fresh(field.topic))] == ["confirm", "confirm"]
    cast.play_out(cast.confirm(battle))
    assert fresh(battle).fates == []
    void(cast, field.topic)
    assert (fresh(field.robb).state, fresh(field.robb).force) == ("free", wolves)


def test_a_side_that_surrenders_gives_up_no_dead_champion(field, cast):
    field.open().challenge("to_the_death", "surrender")
    field.send(field.robb)
    assert fresh(field.robb).state == "dead"
    assert fresh(field.topic).result == "attacker"
    void(cast, field.topic)
    assert {it.state for it in Character.objects.all()} == {"free"}


@pytest.mark.slow
def test_correcting_the_battle_afterwards_leaves_the_duel_alone(field, cast):
    field.open().challenge("to_the_death")
    duel = field.send(field.robb)
    cast.play_out(cast.confirm(fresh(field.battle)))
    beaten = "defender" if fresh(field.topic).result == "attacker" else "attacker"
    correct(cast, field.battle, bonus=bonus(beaten, 90))
    assert (fresh(field.topic).result, fresh(field.robb).state) == (beaten, "dead")
    assert fresh(duel).digest == duel.digest


def test_only_one_who_is_free_and_with_the_side_is_a_champion(field, cast):
    field.open()
    homebody = cast.character("Cersei", cast.lannister)
    ghost = cast.character("Joanna", cast.lannister, state="dead")
    for character, words in ((homebody, "not with"), (field.robb, "not with"), (ghost, "is dead")):
        with refused("may_not_fight", words):
            field.challenge(character=character)
    assert not Offer.objects.exists()


def test_a_side_with_no_character_is_offered_no_duel(field, cast):
    lions = cast.army(cast.lannister, 900, characters=[field.jaime])
    field.topic = cast.open([lions], [cast.army(cast.stark, 900)]).topic
    offered = unbarred(parley_options(Viewer(cast.ned), field.topic))
    assert [it.label for it in offered] == ["Offer terms"]
    field.challenge()
    assert field.offered(cast.ned) == ["Refuse", "Counter"]
    with refused("needs_character"):
        parley.accept_offer(actor=cast.ned, offer=field.offer)


def test_an_allys_character_may_fight_unless_the_captain_cannot_know_of_them(field, cast):
    brynden = cast.character("Brynden", cast.tully)
    field.open([cast.army(cast.tully, 100, characters=[brynden])]).challenge()
    hide_ledgers(every=False, houses=[cast.tully], **cast.by_staff)
    path, body = f"offers/{field.offer.pk}/champion/", {"character": brynden.pk}
    refusal = Api(cast.ned).post(path, body)
    assert (refusal.status_code, "Brynden" in refusal.text) == (400, False)
    hide_ledgers(every=False, houses=[], **cast.by_staff)
    Api(cast.ned).do(path, **body)
    assert field.waits() == [(None, "say whether Brynden fights the single combat")]


def test_a_champions_player_is_let_into_a_hidden_topic_and_nobody_else(field, cast, browse):
    field.open(is_hidden=True).challenge()
    url = field.topic.get_absolute_url()
    assert browse(cast.reader).get(url).status_code == 404
    field.send(field.jon)
    assert "Answer for Jon" in browse(cast.reader).get(url).text
    field.answer(field.jon)
    seen = Api().read(f"characters/{field.jon.pk}/")
    assert (seen["record"], len(seen["injuries"])) == ([], 1)
    assert "single combat" not in Api().get("journal/").text
    assert len(Api(cast.reader).read(f"characters/{field.jon.pk}/")["record"]) == 1


def test_a_challenge_keeps_its_rules_but_reads_skills_when_it_is_fought(field, cast):
    field.open().challenge()
    cast.rule(single_combat="roll", stamina=1, wound_penalty=9)
    infirmary.injure(character=field.jaime, fate="maimed", **cast.by_staff)
    kept = field.send(field.robb).record_data
    assert (kept["rulings"]["stamina"], kept["bout"]["entrants"][0]["skill"]) == (30, 27)
    assert skill_today(field.robb, "arms") == -2
    with refused("one_roll"):
        field.challenge()


def test_a_single_roll_stays_one_and_has_no_new_field(field, cast):
    cast.rule(single_combat="roll")
    plain = {"actor": cast.tywin, "topic": field.open().topic, "side": "attacker"}
    offer = parley.challenge(stakes="honour", **plain)
    cast.rule(single_combat="duel")
    parley.accept_offer(actor=cast.ned, offer=offer)
    assert (offer.duel.kind, "record" in offer.duel.proof_data) == ("duel", False)
    assert "duel" not in field.read()
    with refused("needs_character"):
        parley.challenge(stakes="honour", **plain)


def test_the_site_rolls_the_duel_where_other_dice_are_typed_in(field):
    field.open(typed_dice=True).challenge()
    duel = field.send(field.robb)
    assert duel.commitment in verify(duel.proof_data).lines[1]


def test_the_first_die_lapses_a_duel_that_waits_for_a_player(field, cast):
    field.open().challenge()
    field.send(field.jon)
    turns.play_turns(actor=cast.staff, battle=cast.confirm(field.battle), turn=1)
    with refused("stale", "lapsed"):
        field.answer(field.jon)
    assert not cast.reader.notices.filter(text__contains="say whether").exists()


def test_a_champion_who_dies_meanwhile_is_stood_down(field, cast):
    field.open().challenge()
    field.send(field.jon)
    characters.edit_character(character=field.jon, state="dead", **cast.by_staff)
    assert (cast.ned, "answer the challenge") in field.waits()
    Character.objects.filter(pk=field.jaime.pk).update(force=None, place=cast.tully.seat.place)
    BattlesListener().clock_beat()
    assert (fresh(field.offer).state, field.waits()) == ("lapsed", [])


def test_in_a_siege_a_pause_holds_the_duel_and_its_loser_yields_the_castle(field, cast):
    field.besiege().challenge(stakes="surrender")
    field.send(field.jon)
    Blockade.objects.update(is_paused=True)
    with refused("paused"):
        field.answer(field.jon)
    assert field.offered(cast.reader) == ["Jon will not fight"]
    Blockade.objects.update(is_paused=False)
    field.answer(field.jon)
    assert (fresh(field.topic.castle).house, fresh(field.jon).state) == (cast.lannister, "captive")
    void(cast, field.topic)
    assert (fresh(field.topic.castle).house, fresh(field.jon).state) == (cast.stark, "free")
    assert skill_today(field.jon, "arms") == 0


def test_no_duel_is_fought_while_a_siege_has_a_battle(field, cast):
    field.besiege(typed_dice=True).challenge()
    field.send(field.jon)
    blow = assaults.assault(actor=cast.tywin, topic=field.topic)
    dice = {"breach_defender": LOW, "breach_attacker": HIGH[:2]}
    assaults.type_blow(actor=cast.staff, blow=blow, dice=dice)
    with refused("stale", "A fight is under way"):
        field.answer(field.jon)
    leave(cast, open_battle(field.topic), "surrender")
    assert fresh(field.offer).state == "lapsed"


def test_once_champions_have_fought_staff_are_offered_a_void_and_no_calling_off(
    field, cast, browse
):
    def tools():
        page = browse(cast.staff).get(field.topic.get_absolute_url()).text
        return [it for it in ("call-off", "void") if f"/{it}/" in page]

    field.open().challenge()
    assert tools() == ["call-off"]
    field.send(field.robb)
    assert tools() == ["void"]


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_a_backup_keeps_the_duel_and_the_command_verifies_it(transactional_db, tmp_path):
    field = Field(Cast())
    field.open().challenge()
    duel = field.send(field.robb)
    field.challenge("to_the_death")
    field.send(field.jon)
    back_up(tmp_path / "backup")
    (tmp_path / "proof.json").write_text(json.dumps(duel.proof_data))
    folder = tmp_path / "restored"
    succeed("restore", tmp_path / "backup", folder=folder)
    succeed("audit", folder=folder)
    assert "consistent" in succeed("verify", tmp_path / "proof.json", folder=folder)
    with closing(sqlite3.connect(folder / "warroom.sqlite3")) as db:
        named = db.execute("SELECT consented_by FROM battles_champion ORDER BY id").fetchall()
        wounds = db.execute("SELECT character_id, stands FROM ledgers_injury").fetchall()
    assert (named, wounds) == ([("tywin",), ("ned",), ("tywin",), ("",)], [(field.robb.pk, 1)])
