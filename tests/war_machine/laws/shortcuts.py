"""A force that was brought early to a battle which is struck out is on its way again."""

from collections import defaultdict


class Shortcuts:
    def __init__(self, reached):
        self.reached, self.early = reached, defaultdict(list)  # the forces, by topic and day

    def hold(self, step):
        before, after, day = step.before, step.after, step.after["world"][1]["day"]
        if step.action == "OpenTopic":
            for it in before.rows("movement", state="accepted"):
                is_days_off = (it["arrives_at"] - it["set_out_at"]).days > 1
                if is_days_off and after["movement"][it["id"]]["state"] == "arrived":
                    self.early[step.answer["id"], day].append(it["force_id"])
        elif step.action in ("VoidTopic", "CallOff"):
            claim = before["topic"][step.subject.pk]["claim_id"]
            for force in self.early[step.subject.pk, day]:
                if claim and before["force"][force]["claim_id"] == claim:
                    it = after["force"][force]
                    assert it["place_id"] is None, (
                        f"{it['name']} is not due, but stays at the field"
                    )
                    self.reached[f"{step.action} that put a force back on the road"] += 1
