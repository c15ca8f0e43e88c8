from django.apps import AppConfig


class PlotsConfig(AppConfig):
    name = "battles.plots"
