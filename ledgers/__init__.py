from warroom import moved  # noqa: F401
