import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.plots.models import Plot, Seal
from battles.plots.selectors import lists
from battles.plots.selectors.plans import drafted_plan
from battles.plots.services import drafting, playing, stopping, threads
from battles.posts.styles import STYLES
from battles.proofs.verifier import verify
from battles.rules.plots import MAX_OUTCOMES, MAX_STEPS
from ledgers.models import Character, Skill
from tests.audited import faults
from tests.battles.plots.plotting import (
    gold,
    opened,
    played,
    ready,
    reveal,
    roll,
    sealed,
    theft,
    with_step,
    with_sure_step,
)
from tests.cast import Api, fresh, refused
from warroom.accounts.viewer import Viewer


def test_a_plot_from_opening_to_proof_through_the_api(cast):
    ned, staff, anyone = Api(cast.ned), Api(cast.staff), Api()
    pk = ned.do("plots/new/", title="Purse", body="Rob him", target_house="lannister")["id"]
    at = f"plots/{pk}/"
    staff.do(at + "steps/new/", title="Cut it", roll="d20", outcomes="0 Missed\n1-20 Got it")
    outcomes = staff.read(at)["steps"][0]["outcomes"]
    assert [it["chance"] for it in outcomes] == [0, 1]
    goods = {"from_house": "lannister", "to_house": "stark", "good": "gold", "amount": 50}
    staff.do(f"plots/outcomes/{outcomes[1]['id']}/", effect="goods", **goods)
    staff.do(at + "seal/", version=staff.read(at)["version"], phrase="ice")
    (listed,) = anyone.read("plots/seals/")["results"]
    assert (listed["number"], listed["state"], listed["plot"]) == (1, "sealed", None)

    staff.do(at + "roll/", step=1)
    assert (staff.read(at)["state"], gold(cast.lannister), gold(cast.stark)) == ("played", 450, 500)
    assert (ned.read(at)["state"], ned.read(at)["steps"]) == ("sealed", [])
    staff.do(at + "reveal/")
    assert (gold(cast.stark), faults()) == (550, [])
    verdict = verify(anyone.read(at + "proof/"), anyone.read(at)["digest"])
    assert listed["seal"] in verdict.lines[2]
    for style in STYLES:
        (post,) = anyone.read(f"{at}post/?style={style}")["parts"]
        assert ("Got it" in post, listed["seal"] in post, "Rob him" in post) == (True, True, False)
    assert anyone.get(at + "thread/").status_code == 404


def test_a_double_click_rolls_a_step_once(cast):
    plot = opened(cast)
    for _ in range(2):
        with_sure_step(cast, plot, **theft(cast, 100))
    roll(cast, sealed(cast, plot))
    with refused("stale", "Step 2 is next"):
        playing.roll_step(actor=cast.staff, plot=plot, step=1)
    assert (plot.rolls.count(), gold(cast.lannister)) == (1, 400)


def test_an_outcome_can_end_the_plot_and_none_is_revealed_before_its_end(cast):
    plot = opened(cast)
    with_sure_step(cast, plot, ends_plot=True)
    with_sure_step(cast, plot, **theft(cast))
    with refused("not_sealed"):
        roll(cast, plot)
    with refused("under_way"):
        reveal(cast, sealed(cast, plot))
    roll(cast, plot)
    with refused("stale", "played out"):
        roll(cast, plot)
    assert (len(reveal(cast, plot).proof_data["rolls"]), gold(cast.lannister)) == (1, 500)


def test_what_is_sealed_is_what_was_read_and_cannot_change(cast):
    plot = opened(cast)
    with refused("no_steps"):
        sealed(cast, plot)
    step = with_step(cast, plot)
    seen = fresh(plot).version
    drafting.set_outcome(actor=cast.staff, outcome=step.outcomes.first(), ends_plot=True)
    with refused("stale", "have changed"):
        drafting.seal_plot(actor=cast.staff, plot=plot, version=seen, phrase="ice")
    with refused("no_phrase"):
        drafting.seal_plot(actor=cast.staff, plot=plot, version=seen + 1, phrase="")
    sealed(cast, plot)
    for change in (
        lambda: sealed(cast, plot),
        lambda: with_step(cast, plot),
        lambda: drafting.remove_step(actor=cast.staff, step=step),
        lambda: drafting.set_outcome(actor=cast.staff, outcome=step.outcomes.first()),
    ):
        with refused("stale", "was sealed"):
            change()


def test_a_skill_is_fixed_at_the_sealing(cast):
    arya = cast.character("Arya", cast.stark)
    plot, arms = opened(cast, agent=arya), Skill.objects.get(slug="arms")
    with_step(cast, plot, skill=arms)
    Character.objects.update(skills={"arms": 4})
    sealed(cast, plot)
    Character.objects.update(skills={"arms": 9})
    rolled = roll(cast, plot).rolled
    assert rolled.total == rolled.dice[0] + 4
    with refused("no_agent"):
        with_step(cast, opened(cast), skill=arms)


def test_editing_a_step_keeps_its_effects_and_can_move_it(cast):
    plot = opened(cast)
    first, step = with_step(cast, plot), with_step(cast, plot)
    drafting.set_outcome(actor=cast.staff, outcome=step.outcomes.last(), **theft(cast))
    edit = {"actor": cast.staff, "step": step, "title": "Again", "roll": "d20"}
    drafting.edit_step(outcomes="1-5 Spilt\n6-15 Swallowed\n16-20 Noticed", number=1, **edit)
    drafting.edit_step(outcomes="1-5 Spilt\n6-15 Drunk\n16-20 Noticed", **edit)
    assert [(it.words, it.effect) for it in step.outcomes.all()] == [
        ("Spilt", "none"),
        ("Drunk", "goods"),
        ("Noticed", "none"),
    ]
    assert list(plot.steps.all()) == [step, first]
    drafting.remove_step(actor=cast.staff, step=step)
    assert fresh(first).number == 1


def test_saving_a_form_as_it_is_shown_changes_nothing(cast):
    table = "-6 Lost\n-5--3 Late\n-2-9: 300 men see it\n10 Close\n11-20 Done"
    step = with_step(cast, plot := opened(cast), table)
    outcome = step.outcomes.last()
    drafting.set_outcome(actor=cast.staff, outcome=outcome, ends_plot=True, **theft(cast))
    staff, before = Api(cast.staff), drafted_plan(plot)
    staff.do(f"plots/steps/{step.pk}/edit/")
    staff.do(f"plots/outcomes/{outcome.pk}/")
    assert drafted_plan(plot) == before


def test_bad_input_is_named_at_its_field(cast):
    plot, staff = opened(cast), Api(cast.staff)
    many = "\n".join(f"{it} Row" for it in range(1, MAX_OUTCOMES + 2))
    for field, text in (("roll", "2d"), ("outcomes", "9 Late\n3 Early"), ("outcomes", many)):
        body = {"title": "T", "roll": "d20", "outcomes": "1 A", field: text}
        assert list(staff.post(f"plots/{plot.pk}/steps/new/", body).json()["errors"]) == [field]
    assert not plot.steps.exists()
    outcome = with_step(cast, plot).outcomes.first()
    edmure, jaime = cast.character("Edmure", cast.tully), cast.character("Jaime", cast.lannister)
    for code, follows in (
        ("incomplete", {"effect": "kill"}),
        ("incomplete", theft(cast, amount=None)),
        ("not_at_stake", {"effect": "kill", "character": edmure}),
        ("same_house", theft(cast, to_house=cast.lannister)),
        ("same_house", {"effect": "capture", "character": jaime, "to_house": cast.lannister}),
    ):
        with refused(code):
            drafting.set_outcome(actor=cast.staff, outcome=outcome, **follows)
    drafting.set_outcome(actor=cast.staff, outcome=outcome, effect="kill", character=jaime)
    Character.objects.filter(pk=jaime.pk).update(state="dead", force=None)
    with refused("not_living", "Step 1, “Spilt”"):
        sealed(cast, plot)
    with refused("not_yours"):
        opened(cast, agent=edmure)


def test_the_limits(cast, monkeypatch):
    plots = [opened(cast) for _ in range(threads.MAX_OPEN_PLOTS)]
    with refused("past_limit"):
        opened(cast)
    stopping.call_off(actor=cast.ned, plot=plots[0])
    plot = opened(cast)
    for _ in range(MAX_STEPS):
        with_step(cast, plot)
    with refused("past_limit"):
        with_step(cast, plot)
    monkeypatch.setattr(threads, "MAX_POSTS", 1)
    threads.write_post(actor=cast.staff, plot=plot, body="Go on")
    for actor in (cast.ned, cast.staff):
        with refused("past_limit"):
            threads.write_post(actor=actor, plot=plot, body="More")


def test_a_plot_that_is_called_off_stays_on_the_list_and_can_be_revealed(cast):
    plot = ready(cast)
    with refused("sealed"):
        stopping.call_off(actor=cast.ned, plot=plot)
    stopping.call_off(actor=cast.staff, plot=plot)
    assert [it["state"] for it in Api().read("plots/seals/")["results"]] == ["called_off"]
    with refused("stale"):
        roll(cast, plot)
    assert (reveal(cast, plot).proof_data["ending"], faults()) == ("called_off", [])


def test_what_waits_for_staff_and_for_the_plotter(cast):
    def waits():
        found = (lists.waiting_for_staff(Viewer(cast.staff)), lists.awaited_by(cast.ned))
        return [[it.what for it in rows] for rows in found]

    plot = opened(cast)
    assert waits() == [["set out and seal"], ["seal"]]
    with_step(cast, plot)
    sealed(cast, plot)
    assert waits() == [["roll"], []]
    roll(cast, plot)
    threads.write_post(actor=cast.ned, plot=plot, body="Well?")
    assert waits() == [["answer the plotter of"], ["answer you on"]]
    threads.write_post(actor=cast.staff, plot=plot, body="Done.")
    assert (waits(), "Staff have written" in cast.ned.notices.first().text) == ([[], []], True)


def test_a_deleted_account_leaves_only_its_sealed_plots(cast):
    draft, plot = opened(cast), ready(cast)
    stopping.leave_plots(cast.ned)
    assert (fresh(draft).state, fresh(plot).state) == ("called_off", "sealed")


def test_users_text_stays_text(cast, browse):
    mark = "<script>x</script>"
    plot = opened(cast, title=mark, body=mark, phrase=mark)
    with_step(cast, plot, f"20 {mark}", f"d20 {mark}", title=mark)
    roll(cast, sealed(cast, plot))
    threads.tell_victim(actor=cast.staff, plot=plot, words=mark)
    url, staff = reveal(cast, plot).get_absolute_url(), browse(cast.staff)
    for page in (url, url + "post/", url + "check/", "/plots/", "/plots/seals/"):
        text = staff.get(page).text
        assert (mark in text, "&lt;script&gt;" in text) == (False, True), page


@pytest.mark.slow
def test_lists_take_a_fixed_number_of_queries(cast, browse):
    staff, api = browse(cast.staff), Api(cast.staff)

    def counts():
        reveal(cast, played(cast))
        ready(cast)
        for read, address in (
            *((staff.get, f"/plots/{it}") for it in ("?show=run", "?show=revealed", "seals/")),
            *((api.get, it) for it in ("plots/", "plots/seals/")),
        ):
            with CaptureQueriesContext(connection) as queries:
                assert read(address).status_code == 200
            yield len(queries)

    list(counts())  # which also stamps the token's first use
    assert list(counts()) == list(counts())


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda it: Seal.objects.update(salt="x"), "not those sealed"),
        (lambda it: Plot.objects.update(secret="x"), "not those sealed"),
        (lambda it: it.rolls.all().delete(), "was not rolled"),
        (lambda it: it.rolls.update(taken=7), "moves -200"),
        (lambda it: playing.postings_of(it).update(source=""), "0 postings where 1"),
        (lambda it: playing.postings_of(it).update(cause="plot"), "once it is revealed"),
        (lambda it: Plot.objects.update(state="void"), "must be undone"),
        (lambda it: Seal.objects.update(number=2), "runs to 2, but has 1"),
    ],
)
def test_the_audit_finds(cast, spoil, fault):
    spoil(played(cast, **theft(cast)))
    assert fault in " ".join(faults())
