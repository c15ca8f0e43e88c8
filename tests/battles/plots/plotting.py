"""Ned plots against Lannister."""

from battles.plots.services import drafting, playing, threads
from ledgers.models import Good
from ledgers.services import holders
from tests.cast import fresh
from warroom.accounts.models import Member

TITLE, WORDS = "Nightshade", "Poison the *wine*."


def opened(cast, **options):
    usual = {"actor": cast.ned, "title": TITLE, "body": WORDS, "target_house": cast.lannister}
    return threads.open_plot(**usual | options)


def with_step(cast, plot, outcomes="1-10 Spilt\n11-20 Swallowed", roll="d20", **options):
    options = {"title": "Pour it", "roll": roll, "outcomes": outcomes} | options
    return drafting.add_step(actor=cast.staff, plot=plot, **options)


def with_sure_step(cast, plot, **follows):
    """Whatever is rolled, `follows` does."""
    step = with_step(cast, plot, "20 It works")
    drafting.set_outcome(actor=cast.staff, outcome=step.outcomes.get(), **follows)
    return step


def sealed(cast, plot):
    drafting.seal_plot(actor=cast.staff, plot=plot, version=fresh(plot).version, phrase="ice")
    return plot


def ready(cast, **follows):
    plot = opened(cast)
    with_sure_step(cast, plot, **follows)
    return sealed(cast, plot)


def roll(cast, plot):
    return playing.roll_step(actor=cast.staff, plot=plot, step=plot.rolls.count() + 1)


def played(cast, **follows):
    roll(cast, plot := ready(cast, **follows))
    return plot


def reveal(cast, plot):
    playing.reveal_plot(actor=cast.staff, plot=plot)
    return plot


def theft(cast, amount=200, **options):
    houses = {"from_house": cast.lannister, "to_house": cast.stark}
    gold = Good.objects.get(slug="gold")
    return {"effect": "goods", "good": gold, "amount": amount} | houses | options


def gold(house):
    return sum(it.amounts.get("gold", 0) for it in house.forces.active())


def staff_holding(cast, house, name="pycelle"):
    member = Member.objects.create_user(name, is_staff=True)
    hold(cast, house, member)
    return member


def hold(cast, house, member):
    holders.set_holders(house=house, holders=[*house.holders.all(), member], **cast.by_staff)
