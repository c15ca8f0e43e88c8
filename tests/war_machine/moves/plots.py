"""Plots that strike in the middle of a war, and champions who fight before its battles."""

from battles.models import Offer
from battles.plots.models import Plot
from tests.cast import fresh
from tests.war_machine.deck import draws

SETTING_OUT = "OpenPlot AddPlotStep SetPlotOutcome SealPlot RollPlotStep RevealPlot"


@draws(SETTING_OUT, "goods")
@draws(SETTING_OUT, "capture")
@draws(SETTING_OUT, "kill", spare=True)
def plot(war, effect):
    victim = war.character(war.army())
    target = {"target_house": victim.house, "target_character": victim}
    made = war.made(Plot, "OpenPlot", by=war.cast.reader, title="A plot", body="Hush", **target)
    war.do("AddPlotStep", made, title="Try", roll="d6", outcomes="1-6 It works")
    details = {"goods": {"from_house": victim.house, "good": "gold", "amount": 90}}
    details = details.get(effect, {"character": victim}) | {"waits_for_reveal": False}
    details |= {} if effect == "kill" else {"to_house": war.house(victim.house)}
    war.do("SetPlotOutcome", made.steps.get().outcomes.get(), effect=effect, **details)
    war.do("SealPlot", made, version=fresh(made).version, phrase="wax")
    war.do("RollPlotStep", made, step=1)
    war.do("RevealPlot", made)
    return made


@draws("VoidPlot")
def void_a_plot(war):
    war.do("VoidPlot", war.maybe(Plot.objects.filter(state="played")) or plot(war, "goods"))


@draws("ChallengeWithChampion SendChampion AnswerForChampion")
def champions(war):
    first = war.army(odds=0)
    second = war.new_army(war.house(first.house), first.place)
    own, other = war.character(first), war.character(second)
    war.do("EditCharacter", other, player=war.cast.reader)
    topic = war.open("field", first.place, [first], [second])
    terms = {"side": "attacker", "character": own, "duel_stakes": "sharp"}
    terms["stakes"] = war.any(["honour", "retreat", "surrender"])
    war.do("SetHouseRules", single_combat="duel")
    try:
        offer = war.made(Offer, "ChallengeWithChampion", topic, **terms)
    finally:
        war.do("SetHouseRules", single_combat="roll")
    war.do("SendChampion", offer, character=other)
    for champion in offer.named.exclude(character=own):
        war.do("AnswerForChampion", champion, consents=True)
