"""Reading an export of Azgaar's Fantasy Map Generator."""
