"""Two plots: a theft that is revealed, and a poisoning that is sealed and not yet rolled."""

from battles.plots.models import Plot
from battles.plots.services import drafting, playing, threads
from ledgers.models import Good
from warroom.ops.demo.realm import Realm


def play(realm: Realm) -> None:
    _rob_the_arbor(realm)
    _seal_a_poisoning(realm)


def _rob_the_arbor(realm: Realm) -> None:
    """Every way through it takes some gold, so the demo has an effect whatever the dice."""
    staff, redwyne = realm.staff, realm.house("Redwyne")
    plot = threads.open_plot(
        actor=realm.lannister,
        title="The Arbor's wine money",
        body="A clerk in Lord Redwyne's counting house owes me a favour. I mean to **call it in**.",
        target_house=redwyne,
        phrase="a lannister pays his debts",
    )
    drafting.add_step(
        actor=staff,
        plot=plot,
        title="Lean on the clerk",
        roll="2d6",
        outcomes="2-5 He agrees, and sweats through every audit\n6-12 He agrees, and names a price",
    )
    theft = drafting.add_step(
        actor=staff,
        plot=plot,
        title="Cook the books",
        roll="d100",
        outcomes="1-30 He loses his nerve after one purse\n31-85 A ship's takings go astray\n"
        "86-100 The whole vintage is written off as vinegar",
    )
    for outcome, amount in zip(theft.outcomes.all(), (20, 150, 400), strict=True):
        drafting.set_outcome(
            actor=staff,
            outcome=outcome,
            effect="goods",
            from_house=redwyne,
            to_house=realm.house("Lannister"),
            good=Good.objects.get(slug="gold"),
            amount=amount,
            cover="The harbour accounts do not add up",
        )
    _seal(realm, plot, "in vino veritas")
    for step in (1, 2):
        playing.roll_step(actor=staff, plot=plot, step=step)
    threads.write_post(actor=staff, plot=plot, body="A cask arrives, and it does not slosh.")
    playing.reveal_plot(actor=staff, plot=plot)


def _seal_a_poisoning(realm: Realm) -> None:
    staff, (king,) = realm.staff, realm.characters("Joffrey Baratheon")
    plot = threads.open_plot(
        actor=realm.stark,
        title="A bitter cup for the King",
        body="Not to kill him. I only want the boy *abed* when the banners are called.",
        target_house=king.house,
        target_character=king,
        is_kept_from_target=True,
        phrase="the north remembers",
    )
    bribe = drafting.add_step(
        actor=staff,
        plot=plot,
        title="Bribe a cupbearer",
        roll="d20",
        outcomes="1-6 She runs to the Kingsguard\n7-20 She takes the silver",
    )
    drafting.set_outcome(actor=staff, outcome=bribe.outcomes.all()[0], ends_plot=True)
    dose = drafting.add_step(
        actor=staff,
        plot=plot,
        title="The dose",
        roll="3d6",
        outcomes="3-8 He leaves the cup untouched\n9-18 He drinks deep",
    )
    drafting.set_outcome(
        actor=staff,
        outcome=dose.outcomes.all()[1],
        effect="wound",
        character=king,
        cover="Taken ill after a feast",
    )
    _seal(realm, plot, "long may he reign")


def _seal(realm: Realm, plot: Plot, phrase: str) -> None:
    plot.refresh_from_db()
    drafting.seal_plot(actor=realm.staff, plot=plot, version=plot.version, phrase=phrase)
