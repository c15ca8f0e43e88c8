from django.apps import AppConfig


class TourneysConfig(AppConfig):
    name = "battles.tourneys"
