from django.apps import AppConfig


class OpsConfig(AppConfig):
    name = "warroom.ops"
    label = "home"  # as it was released
