"""What must be true of every step. They compare the rows before and after."""

from tests.war_machine.laws import corrections
from tests.war_machine.laws.conservation import Conservation
from tests.war_machine.laws.promises import Promises
from tests.war_machine.laws.shortcuts import Shortcuts
from tests.war_machine.state import differences


class Laws:
    """Those of one war. Each notes in `reached` the cases that it has really met."""

    def __init__(self, reached):
        self.reached = reached
        self.with_memories = [Conservation(), Promises(reached), Shortcuts(reached)]

    def hold(self, step):
        failed = [it["name"] for it in step.after["castle"].values() if it["fault"]]
        assert not failed, f"A day failed at {failed}"
        for law in self.with_memories:
            law.hold(step)
        corrections.hold(step, self.reached)


def nothing_changed(step):
    changes = differences(step.before.tables, step.after.tables)
    assert not changes, f"{step.action} was refused or only previewed, but changed {changes}"
