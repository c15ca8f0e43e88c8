from django.apps import AppConfig


class BeerCartConfig(AppConfig):
    name = "battles.games.beer_cart"
    verbose_name = "Capture the Beer Cart"
