"""Setting out a plot's steps, and sealing them."""

from collections.abc import Sequence

from django.db.models import F, Max

from battles.dice.seals import new_salt
from battles.plots import access
from battles.plots.models import Outcome, Plot, Seal, Step
from battles.plots.selectors.plans import characters_at_stake, drafted_plan
from battles.plots.services.threads import tell_plotter
from battles.proofs.plot import seal_of
from battles.rules.plots import MAX_OUTCOMES, MAX_ROLL_CHARACTERS, MAX_STEPS
from battles.rules.rolls.notation import read_roll
from battles.rules.rolls.pasted import read_table
from battles.rules.rolls.tables import Row
from battles.services.beacons import WAITERS, Waiter, name_round
from ledgers.models import Character, Good, House, Skill
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock

Effect = Outcome.Effect


@write_lock()
def add_step(
    *, actor: Member, plot: Plot, title: str, roll: str, outcomes: str, skill: Skill | None = None
) -> Step:
    """`outcomes` is a table as it was typed or pasted."""
    _begin_edit(actor, plot)
    require_room_for_a_step(plot)
    step = Step(plot=plot, number=plot.steps.count() + 1)
    _fill(step, title, roll, outcomes, skill)
    return step


def require_room_for_a_step(plot: Plot) -> None:
    if plot.steps.count() >= MAX_STEPS:
        raise Refusal("past_limit", f"A plot has at most {MAX_STEPS} steps.")


@write_lock()
def edit_step(
    *,
    actor: Member,
    step: Step,
    title: str,
    roll: str,
    outcomes: str,
    skill: Skill | None = None,
    number: int | None = None,
) -> None:
    """`number` moves it to that place among the steps."""
    _begin_edit(actor, step.plot)
    reread(step)
    _fill(step, title, roll, outcomes, skill)
    order = list(step.plot.steps.exclude(pk=step.pk))
    order.insert(max(number or step.number, 1) - 1, step)
    _renumber(order)


@write_lock()
def remove_step(*, actor: Member, step: Step) -> None:
    _begin_edit(actor, step.plot)
    step.delete()
    _renumber(list(step.plot.steps.all()))


@write_lock()
def set_outcome(
    *,
    actor: Member,
    outcome: Outcome,
    ends_plot: bool = False,
    effect: str = Effect.NONE,
    character: Character | None = None,
    from_house: House | None = None,
    to_house: House | None = None,
    good: Good | None = None,
    amount: int | None = None,
    waits_for_reveal: bool = True,
    cover: str = "",
) -> None:
    """What the effect does not use is dropped."""
    plot = outcome.step.plot
    _begin_edit(actor, plot)
    reread(outcome, character, from_house, to_house)
    of_goods = effect == Effect.GOODS
    outcome.ends_plot, outcome.effect, outcome.cover = ends_plot, effect, cover
    outcome.character = None if of_goods or effect == Effect.NONE else character
    outcome.to_house = to_house if of_goods or effect == Effect.CAPTURE else None
    outcome.from_house, outcome.good = (from_house, good) if of_goods else (None, None)
    outcome.amount, outcome.waits_for_reveal = amount if of_goods else None, waits_for_reveal
    _require_sound(plot, outcome)
    outcome.save()


@write_lock()
def seal_plot(*, actor: Member, plot: Plot, version: int, phrase: str) -> Seal:
    """The site fixed its secret before `phrase`, and staff do not know the secret."""
    reread(plot)
    access.require_runs(actor, plot)
    require_sealable(plot)
    if version != plot.version:
        raise Refusal.stale("The steps have changed since you read them. Read them again.")
    if not phrase:
        message = "Give a phrase, or the site could have picked the dice."
        raise Refusal("no_phrase", message, field="phrase")
    number = Seal.objects.aggregate(last=Max("number", default=0))["last"] + 1
    plan, salt = drafted_plan(plot), new_salt()
    seal = Seal.objects.create(
        number=number,
        plot=plot,
        digest=seal_of(number, plan, plot.commitment, (plot.phrase, phrase), salt),
        plan_data=plan.model_dump(mode="json"),
        phrase=phrase,
        salt=salt,
    )
    plot.state, plot.awaits_answer = Plot.State.SEALED, False
    plot.save()
    if plot.beacon:  # named by its seal, as some staff may be kept out of it
        name_round(plot.beacon, "plot", None, f"the plot of seal {number}", seal.get_absolute_url())
    tell_plotter(plot, f"Your plot “{plot}” is sealed, as number {number}: {seal.digest}")
    return seal


def require_sealable(plot: Plot) -> None:
    require_unsealed(plot)
    if not plot.steps.exists():
        raise Refusal("no_steps", "Add a step first.")
    if plot.agent and not plot.agent.is_living:
        raise Refusal("not_living", f"{plot.agent}, who was to act, is dead. Call the plot off.")
    outcomes = Outcome.objects.filter(step__plot=plot).exclude(effect=Effect.NONE)
    for it in outcomes.select_related("step", "character", "from_house", "to_house", "good"):
        if fault := _what_is_gone(it):
            raise Refusal(fault.code, f"Step {it.step.number}, “{it}”: {fault.message}")


def require_unsealed(plot: Plot) -> None:
    if not plot.is_open:
        how = "sealed" if plot.was_sealed else "called off"
        raise Refusal.stale(f"The plot was {how}, so its steps cannot change.")


def _begin_edit(actor: Member, plot: Plot) -> None:
    reread(plot)
    access.require_runs(actor, plot)
    require_unsealed(plot)
    Plot.objects.filter(pk=plot.pk).update(version=F("version") + 1)
    reread(plot)


def _renumber(steps: Sequence[Step]) -> None:
    for number, step in enumerate(steps, 1):
        step.number = number
    Step.objects.bulk_update(steps, ["number"])


def _fill(step: Step, title: str, roll: str, outcomes: str, skill: Skill | None) -> None:
    if skill and not step.plot.agent:
        raise Refusal("no_agent", "No character acts in this plot to add a skill.", field="skill")
    if len(roll) > MAX_ROLL_CHARACTERS:
        message = f"A step's roll has at most {MAX_ROLL_CHARACTERS} characters."
        raise Refusal("past_limit", message, field="roll")
    field = "roll"
    try:
        read_roll(roll)
        field = "outcomes"
        rows = read_table(outcomes)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, field=field) from None
    if len(rows) > MAX_OUTCOMES:
        raise Refusal("past_limit", f"A step has at most {MAX_OUTCOMES} outcomes.", field=field)
    step.title, step.roll, step.skill = title, roll, skill
    step.save()
    _keep_what_follows(step, rows)


def _keep_what_follows(step: Step, rows: Sequence[Row]) -> None:
    """An outcome keeps its effect while it keeps its words, or else its highest total."""
    old, kept = list(step.outcomes.all()), dict[Row, Outcome]()
    for own, theirs in (("words", "outcome"), ("up_to", "up_to")):
        for row in (it for it in rows if it not in kept):
            if same := next((it for it in old if getattr(it, own) == getattr(row, theirs)), None):
                old.remove(same)
                kept[row] = same
    step.outcomes.filter(pk__in=[it.pk for it in old]).delete()
    for row in rows:
        outcome = kept.get(row) or Outcome(step=step)
        outcome.up_to, outcome.words = row.up_to, row.outcome
        outcome.save()


def _require_sound(plot: Plot, it: Outcome) -> None:
    needs = {
        Effect.NONE.value: (),
        Effect.CAPTURE.value: ("character", "to_house"),
        Effect.GOODS.value: ("from_house", "good", "amount"),
    }
    for field in needs.get(it.effect, ("character",)):
        if not getattr(it, field):
            raise Refusal("incomplete", "This effect needs that.", field=field)
    if fault := _what_is_gone(it):
        raise fault
    if it.character and not characters_at_stake(plot).filter(pk=it.character.pk).exists():
        message = f"{it.character} is neither the target's nor the plotter's."
        raise Refusal("not_at_stake", message, field="character")
    if it.to_house and it.to_house == (it.character.house if it.character else it.from_house):
        raise Refusal("same_house", f"{it.to_house} cannot take its own.", field="to_house")


def _what_is_gone(it: Outcome) -> Refusal | None:
    if it.character and not it.character.is_living:
        message = f"{it.character} is not among the living."
        return Refusal("not_living", message, field="character")
    for field, house in (("from_house", it.from_house), ("to_house", it.to_house)):
        if house and house.is_extinct:
            return Refusal("extinct", f"{house} is extinct.", field=field)
    return None


# Staff roll its steps when the story is ready, so nothing follows from the round itself.
WAITERS["plot"] = Waiter(lambda: Plot.objects.filter(state=Plot.State.SEALED), lambda *_: None)
