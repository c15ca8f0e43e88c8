"""The whole site, to and from one archive. docs/backups.md describes the format."""
