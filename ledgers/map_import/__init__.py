"""Bringing an export of Azgaar's Fantasy Map Generator into the realm."""
