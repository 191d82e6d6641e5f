import os
from pathlib import Path

import psycopg


def connect() -> psycopg.Connection:
    """Each statement commits at once, unless it is inside `db.transaction()`."""
    return psycopg.connect(os.environ.get("DATABASE_URL", ""), autocommit=True)


def create_tables(name: str) -> None:
    """Stands in for your migrations. The lock lets two instances start together."""
    sql = (Path(__file__).parent.parent / "sql" / f"{name}.sql").read_text()
    with connect() as db:
        db.execute(f"SELECT pg_advisory_xact_lock(1); {sql}")
