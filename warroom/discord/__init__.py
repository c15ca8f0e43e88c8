"""The bot: its commands, its direct messages, and the news that it has for channels."""
