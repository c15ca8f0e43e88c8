from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "warroom.discord"
    label = "discord_bot"  # allauth's provider is "discord"
