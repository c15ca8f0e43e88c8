"""The war map's data and cards: the ledgers' map, with the battles on it."""
