"""A force that was brought early to a battle which is struck out is on its way again."""

from tests.war_machine.state import CLOCK


class Shortcuts:
    def __init__(self, reached):
        self.reached, self.topic, self.marches = reached, None, []

    def hold(self, step):
        before, after = step.before, step.after
        if step.action == "OpenTopic":
            self.topic = step.answer["id"]
            self.marches = [
                it
                for it in before.rows("movement", state="accepted")
                if after["movement"][it["id"]]["state"] == "arrived"
            ]
        elif step.action == CLOCK and before["world"][1]["day"] == after["world"][1]["day"]:
            return
        elif not step.topic or step.topic.pk != self.topic:
            self.marches = []  # the world has moved on, and so may they have
        elif step.action in ("VoidTopic", "CallOff"):
            for it in self.marches:
                way = {name: it[name] for name in ("force_id", "destination_id", "arrives_at")}
                assert after.rows("movement", state="accepted", **way), f"{it} was cut short"
                self.reached[f"{step.action} that put a force back on the road"] += 1
