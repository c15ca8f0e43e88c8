"""Opening a plot, and the words that pass about it."""

from django.urls import reverse

from battles.dice.derived import commitment_to, new_secret
from battles.plots import access
from battles.plots.models import Plot, Post
from battles.services.beacons import new_beacon
from ledgers.access import plays
from ledgers.models import Character, House
from warroom.accounts.models import Member
from warroom.core import prose
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.models import signed_by

MAX_OPEN_PLOTS = 5  # of one member's, not yet sealed
MAX_POSTS = 100  # of the plotter's, and as many of staff's


@write_lock()
def open_plot(
    *,
    actor: Member,
    title: str,
    body: str,
    agent: Character | None = None,
    target_house: House | None = None,
    target_character: Character | None = None,
    is_kept_from_target: bool = False,
    phrase: str = "",
) -> Plot:
    reread(agent, target_house, target_character)
    require_may_plot(actor)
    if agent and not plays(actor, agent):
        raise Refusal("not_yours", f"You do not play {agent}.", field="agent")
    for field, character in (("agent", agent), ("target_character", target_character)):
        if character and not character.is_living:
            raise Refusal("not_living", f"{character} is not among the living.", field=field)
    if target_house and target_house.is_extinct:
        raise Refusal("extinct", f"{target_house} is extinct.", field="target_house")
    if is_kept_from_target and not (target_house or target_character):
        message = "Name a target, or there is nobody to keep it from."
        raise Refusal("no_target", message, field="is_kept_from_target")
    secret = new_secret()
    plot = Plot.objects.create(
        title=title,
        plotter=actor,
        agent=agent,
        target_house=target_house,
        target_character=target_character,
        is_kept_from_target=is_kept_from_target,
        phrase=phrase,
        secret=secret,
        commitment=commitment_to(secret),
        beacon=new_beacon(),
    )
    if not access.runners_of(plot).exists():
        message = "That would leave no staff to run it: each holds or plays its target."
        raise Refusal("no_staff", message, field="is_kept_from_target")
    _add_post(actor, plot, body)
    tell_runners(plot, "A new plot waits for staff.")
    return plot


def require_may_plot(member: Member) -> None:
    if not Member.objects.filter(is_staff=True, is_active=True).exclude(pk=member.pk).exists():
        message = "You cannot open a plot: nobody runs their own, and there are no other staff."
        raise Refusal("no_staff", message)
    if member.plots.filter(state=Plot.State.OPEN).count() >= MAX_OPEN_PLOTS:
        message = f"You have {MAX_OPEN_PLOTS} plots that are not yet sealed. Call one off, or wait."
        raise Refusal("past_limit", message)


@write_lock()
def write_post(*, actor: Member, plot: Plot, body: str) -> Post:
    reread(plot)
    access.require_in_on(actor, plot)
    post = _add_post(actor, plot, body)
    plot.awaits_answer = actor == plot.plotter
    plot.save(update_fields=["awaits_answer"])
    if plot.awaits_answer:
        tell_runners(plot, "A plotter has written to staff.")
    else:
        tell_plotter(plot, f"Staff have written about your plot “{plot}”.")
    return post


@write_lock()
def tell_victim(*, actor: Member, plot: Plot, words: str) -> list[Member]:
    """The notice has only the words, and leads nowhere."""
    reread(plot)
    access.require_runs(actor, plot)
    require_a_victim(plot)
    _add_post(actor, plot, words, is_to_victim=True)
    notify(victims := list(access.victims_of(plot)), words, reverse("notices"))
    return victims


def require_a_victim(plot: Plot) -> None:
    if not access.victims_of(plot).exists():
        raise Refusal("no_victim", "No member holds or plays its target, so nobody can be told.")


@write_lock()
def open_to_all_staff(*, actor: Member, plot: Plot) -> None:
    reread(plot)
    access.require_plotter(actor, plot)
    if not plot.is_kept_from_target:
        raise Refusal.stale("All staff can already see it.")
    plot.is_kept_from_target = False
    plot.save(update_fields=["is_kept_from_target"])
    tell_runners(plot, "A plot is now open to all staff.")


def tell_runners(plot: Plot, news: str) -> None:
    """The news names nothing, since its reader may come to hold the target's House."""
    notify(access.runners_of(plot), news, plot.get_absolute_url(), key=notice_key(plot))


def tell_plotter(plot: Plot, news: str) -> None:
    notify([plot.plotter], news, plot.get_absolute_url())


def notice_key(plot: Plot) -> str:
    return f"plot-{plot.pk}"


def _add_post(actor: Member, plot: Plot, body: str, *, is_to_victim: bool = False) -> Post:
    """Each side has its own count, or the plotter could tell how often the victim was told."""
    side = plot.posts.filter if actor == plot.plotter else plot.posts.exclude
    if side(actor=plot.plotter).count() >= MAX_POSTS:
        message = (
            f"A plot's thread takes {MAX_POSTS} posts from the plotter, and as many from staff."
        )
        raise Refusal("past_limit", message)
    html = "" if is_to_victim else prose.render(body, field="body")
    return plot.posts.create(**signed_by(actor), body=body, html=html, is_to_victim=is_to_victim)
