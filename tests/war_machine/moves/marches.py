"""Movements, from the asking to the arrival."""

from ledgers.models import Movement
from tests.war_machine.deck import draws


@draws("RequestMovement", times=2, spare=True)
def ask_to_march(war):
    war.pending()


@draws("AcceptMovement", times=2)
def accept(war):
    movement = war.maybe(Movement.objects.filter(state="pending")) or war.pending()
    way = {} if movement.destination else {"destination": war.cast.cove}
    war.do("AcceptMovement", movement, days=war.dice.choice([0, 1]), **way)


@draws("RejectMovement")
def reject(war):
    war.do("RejectMovement", war.pending())


@draws("WithdrawMovement")
def withdraw(war):
    movement = war.pending()
    war.do("WithdrawMovement", movement, by=war.commander(movement.force))


@draws("Halt", "Halt")
@draws("Intercept", "Intercept")
def stop(war, action):
    war.do(action, war.on_the_road(), place=war.cast.ford)


@draws("Redirect")
def redirect(war):
    war.do("Redirect", war.on_the_road(), destination=war.land(), days=war.dice.choice([0, 2]))


@draws("AskForRecall AnswerRecall", False, spare=True)
@draws("AskForRecall AnswerRecall", True)
def recall(war, granted):
    movement = war.on_the_road()
    war.do("AskForRecall", movement, by=war.commander(movement.force))
    war.do("AnswerRecall", movement, granted=granted)
