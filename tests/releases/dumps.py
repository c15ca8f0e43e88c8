"""A site's SQLite database as compressed SQL, and the proofs in it."""

import json
import lzma
import sqlite3
from contextlib import closing

PROVEN = ("battles_engagement", "battles_revision", "azgh_raban_table", "beer_cart_match")


def database_in(folder):
    return closing(sqlite3.connect(folder / "warroom.sqlite3"))


def dump(folder, path):
    with database_in(folder) as database:
        path.write_bytes(lzma.compress("\n".join(database.iterdump()).encode()))


def load(path, folder):
    with database_in(folder) as database:
        database.executescript(lzma.decompress(path.read_bytes()).decode())


def proofs_in(folder):
    query = "SELECT id, proof_data FROM {} WHERE proof_data IS NOT NULL"
    with database_in(folder) as database:
        return {
            f"{table} {pk}": json.loads(proof)
            for table in PROVEN
            for pk, proof in database.execute(query.format(table))
        }


def keep_proofs(folder, path):
    path.write_bytes(lzma.compress(json.dumps(proofs_in(folder)).encode()))


def kept_proofs(path):
    return json.loads(lzma.decompress(path.read_bytes()))
