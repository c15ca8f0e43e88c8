from django.apps import AppConfig


class AzghRabanConfig(AppConfig):
    name = "battles.games.azgh_raban"
    verbose_name = "Azgh raban"
