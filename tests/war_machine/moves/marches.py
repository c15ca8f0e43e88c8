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


def _along_a_road(war):
    """A garrison's men ask to go by way of the ford, if they are not there already."""
    garrison, ford = war.castle().garrison, war.cast.ford
    goal = war.land(but=garrison.place)
    for end in {garrison.place, goal} - {ford}:
        war.do("JoinPlaces", ford, to=end, days=war.dice.choice([0, 1]))
    return war.ask_to_move(garrison, goal, via=[ford], **war.part_of(garrison))


@draws("AcceptMovements")
def accept_many(war):
    war.do("AcceptMovements", movements=[_along_a_road(war) for _ in range(2)])


@draws("SetMarchAcceptance")
def let_the_site_accept(war):
    war.do("SetMarchAcceptance", accepts_marches=True, except_into_others=False)
    try:
        _along_a_road(war)
    finally:  # the other moves accept their own marches
        war.do("SetMarchAcceptance", accepts_marches=False)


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
