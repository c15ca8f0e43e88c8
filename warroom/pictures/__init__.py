"""Uploaded pictures. They are kept in the database, so backups and every web process have them."""
