from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles.services import captains, deadlines, starvation, tallies
        from ledgers import signals

        signals.ledgers_edited.connect(tallies.redraw_waiting_tallies)
        signals.holders_changed.connect(captains.replace_departed_captains)
        signals.clock_beat.connect(deadlines.count_waits)
        signals.blockade_day_ended.connect(starvation.on_day_ended)
