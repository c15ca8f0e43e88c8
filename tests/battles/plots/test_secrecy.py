import re

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from battles.plots import access
from battles.plots.models import Plot
from battles.plots.selectors.lists import waiting_for_staff
from battles.plots.services import drafting, stopping, threads
from ledgers.services import characters
from tests.battles.plots.plotting import (
    TITLE,
    hold,
    opened,
    played,
    reveal,
    roll,
    sealed,
    staff_holding,
    theft,
    with_step,
    with_sure_step,
)
from tests.cast import Api, fresh, refused
from tests.routes import addresses_of, routes
from tests.twin_worlds.answers import Outsider
from tests.twin_worlds.asking import API, Question, Secret
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer

PUBLIC = ("/", "/plots/", "/plots/seals/", "/journal/", "/staff/log/", "/notices/", "/staff/")
PUBLIC += ("/houses/lannister/", "/houses/stark/", "/sheets/journal.csv")
PUBLIC += tuple(f"{API}/{it}/" for it in ("plots", "plots/seals", "journal"))


def test_staff_who_hold_or_play_the_target_are_kept_out_for_as_long_as_they_do(cast):
    jaime = cast.character("Jaime", cast.lannister)
    holder = staff_holding(cast, cast.lannister)
    player, later = (Member.objects.create_user(it, is_staff=True) for it in ("player", "later"))
    characters.edit_character(character=jaime, player=player, **cast.by_staff)
    told = holder.notices.count()
    plot = opened(cast, target_house=None, target_character=jaime, is_kept_from_target=True)

    def runners():
        found = {it for it in Member.objects.all() if access.runs(it, plot)}
        assert found == set(access.runners_of(plot))
        return found

    assert (runners(), holder.notices.count()) == ({cast.staff, later}, told)
    hold(cast, cast.lannister, later)
    assert (runners(), waiting_for_staff(Viewer(later))) == ({cast.staff}, [])
    assert not any(TITLE in it.text or "ned" in it.text for it in later.notices.all())
    with refused("not_found"):
        threads.write_post(actor=later, plot=plot, body="Hm")
    threads.open_to_all_staff(actor=cast.ned, plot=plot)
    assert runners() == {cast.staff, holder, player, later}


def test_a_plot_needs_staff_and_has_ways_out_if_it_loses_them(cast, browse):
    with refused("no_staff", "no other staff"):
        opened(cast, actor=cast.staff)
    with refused("no_target"):
        opened(cast, target_house=None, is_kept_from_target=True)
    plot = opened(cast, is_kept_from_target=True)
    with_step(cast, plot)
    sealed(cast, plot)
    hold(cast, cast.lannister, cast.staff)
    with refused("no_staff", "leave no staff"):
        opened(cast, is_kept_from_target=True)
    page = browse(cast.ned).get(plot.get_absolute_url()).text
    assert all(it in page for it in ("No staff can run it", "Let all staff see it", "Call it off"))
    stopping.call_off(actor=cast.ned, plot=plot)
    assert (Plot.objects.get().state, plot.seal.number) == ("called_off", 1)


def test_staff_do_not_run_their_own_plot(cast):
    varys = Member.objects.create_user("varys", is_staff=True)
    plot = opened(cast, actor=varys)
    step = with_step(cast, plot)
    with refused("forbidden", "their own"):
        drafting.remove_step(actor=varys, step=step)
    assert Api(varys).read(f"plots/{plot.pk}/")["steps"] == []


def test_the_victim_gets_only_the_words(cast):
    plot = played(cast)
    threads.tell_victim(actor=cast.staff, plot=plot, words="Your taster is dead.")
    notice = cast.tywin.notices.first()
    assert (notice.text, notice.url, notice.key) == ("Your taster is dead.", "/notices/", "")
    at = f"plots/{reveal(cast, plot).pk}/thread/"
    assert [len(Api(it).read(at)["results"]) for it in (cast.ned, cast.staff)] == [1, 2]
    assert Api(cast.tywin).get(at).status_code == 404
    with refused("no_victim"):
        threads.tell_victim(actor=cast.staff, plot=opened(cast, target_house=cast.tully), words="A")


def about(plot):
    """Every route that takes the id of a plot or of a part of one."""
    step = plot.steps.first()
    ids = {"plots/steps/": step.pk, "plots/outcomes/": step.outcomes.first().pk, "plots/": plot.pk}
    for route in routes():
        if "plots/" in route and "<" in route:
            pk = next(pk for start, pk in ids.items() if start + "<" in route)
            (address,) = addresses_of(route, {"topics": [], "plots": [Secret(pk)]})
            yield from (Question(address), Question(address, {}))


def without_seals(text):
    return re.sub(r"\b[0-9a-f]{64}\b", "", text)


def read_in_a_world(story, readers, *, guesses_miss):
    with transaction.atomic():
        questions = [*map(Question, PUBLIC), *about(story())]
        answers = {
            (str(who.member), str(it)): without_seals(who.ask(it, guesses_miss=guesses_miss))
            for who in readers
            for it in questions
        }
        transaction.set_rollback(True)
    return answers


@pytest.mark.slow
@pytest.mark.sqlite_only  # which hands out the same ids again after a rollback
@pytest.mark.parametrize("is_voided", [False, True])
def test_outsiders_the_victim_and_barred_staff_read_the_same_whatever_a_plot_holds(cast, is_voided):
    jaime, barred = cast.character("Jaime", cast.lannister), staff_holding(cast, cast.lannister)
    varys = Member.objects.create_user("varys")

    def story(plotter, title, thief, spare_steps):
        plot = opened(cast, actor=plotter, title=title, body=title, is_kept_from_target=True)
        with_sure_step(cast, plot, effect="wound", character=jaime, cover="A fall")
        with_sure_step(cast, plot, **theft(cast, to_house=thief, cover="Rats"))
        for _ in range(spare_steps):
            with_step(cast, plot)
        sealed(cast, plot)
        for _ in range(2 + spare_steps):
            roll(cast, plot)
        threads.write_post(actor=cast.staff, plot=plot, body=title)
        threads.tell_victim(actor=cast.staff, plot=plot, words="Jaime has fallen.")
        if is_voided:
            stopping.void_plot(plot=plot, **cast.by_staff)
        return plot

    with time_machine.travel(timezone.now(), tick=False):
        readers = [Outsider(it) for it in (None, cast.reader, cast.tywin, barred)]
        first = read_in_a_world(
            lambda: story(cast.ned, TITLE, cast.stark, 0), readers, guesses_miss=False
        )
        second = read_in_a_world(
            lambda: story(varys, "Little birds", cast.tully, 2), readers, guesses_miss=True
        )
    assert [it for it in first if first[it] != second[it]] == []
    for page in ("/journal/", "/staff/log/", "/notices/", f"{API}/journal/"):
        main = first["tywin", f"GET {page}"].partition("<main")
        assert "plot" not in (main[2].partition("</main")[0] or main[0]).lower(), page
    assert all("Rats" in first["tywin", f"GET {it}"] for it in ("/journal/", "/staff/log/"))


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_the_plotter_reads_the_same_whatever_was_set_out_and_rolled(cast):
    def story(steps, rolls):
        plot = opened(cast)
        for _ in range(steps):
            with_step(cast, plot)
        sealed(cast, plot)
        for _ in range(rolls):
            roll(cast, plot)
            threads.tell_victim(actor=cast.staff, plot=plot, words="A noise in the night.")
        return fresh(plot)

    with time_machine.travel(timezone.now(), tick=False):
        ned = [Outsider(cast.ned)]
        first = read_in_a_world(lambda: story(1, 0), ned, guesses_miss=False)
        second = read_in_a_world(lambda: story(3, 3), ned, guesses_miss=False)
    assert [it for it in first if first[it] != second[it]] == []
    assert TITLE in first["ned", "GET /plots/"]
