from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles.services import lineups, tallies
        from ledgers import signals

        signals.ledgers_edited.connect(tallies.redraw_waiting_tallies)
        signals.holders_changed.connect(lineups.replace_departed_captains)
