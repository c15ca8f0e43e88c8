from tests.discord.conftest import discord  # noqa: F401
