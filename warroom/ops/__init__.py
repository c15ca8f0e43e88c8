"""Running a site: serve, the clock's tasks, backups, the audit, the demo, generated realms."""
