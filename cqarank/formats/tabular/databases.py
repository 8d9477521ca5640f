"""The rows that a query gives, from any database that SQLAlchemy reaches.

No message, and no exception's cause, holds the database's password.
"""

import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, unquote_plus

from cqarank.errors import InputError, import_extra
from cqarank.formats.tabular.values import as_json_value

NAME = "the database"

# An address with a password matches even if it is mistyped. Otherwise it would be taken for a file,
# and an error would print the password.
_URL = re.compile(r"[A-Za-z][\w+]++:(?://|[^:]*+:.*@)")
_SECRET = re.compile(
    r"://[^:/]*:(.*)@|(?:pass|pwd|secret|token|key)\w*(?:=|%3D)([^&;]*)", re.IGNORECASE
)
# The drivers that the `database` extra installs.
_DRIVERS = {
    **dict.fromkeys(["postgres", "postgresql"], "postgresql+psycopg"),
    **{name: f"{name}+pymysql" for name in ("mysql", "mariadb")},
}
_READ_ONLY = {
    "postgresql": "SET TRANSACTION READ ONLY",
    "sqlite": "PRAGMA query_only = ON",
    **dict.fromkeys(["mysql", "mariadb"], "START TRANSACTION READ ONLY"),
}
_ROWS_AT_ONCE = 2_000


def is_database_url(source: object) -> bool:
    return isinstance(source, str) and bool(_URL.match(source))


@dataclass(frozen=True)
class Database:
    url: str = field(repr=False)
    sql: str = field(repr=False)

    def objects(self) -> Generator[tuple[int, Any], None, None]:
        """Yield each row's number and its values by column. Rows are fetched in batches."""
        sqlalchemy = import_extra("sqlalchemy", "database")
        if not self.sql.strip():
            raise InputError("give the query that selects the public posts, with --sql", NAME)
        try:
            yield from enumerate(self._rows(sqlalchemy), 1)
            return
        except InputError:
            raise
        except ModuleNotFoundError as error:
            problem = f'its driver {error.name} is not installed; install it, or ".[database]"'
        except (sqlalchemy.exc.ArgumentError, ValueError, TypeError):
            problem = "its address is not understood; write it like postgresql://user@host/forum"
        except sqlalchemy.exc.SQLAlchemyError as error:
            cause = " ".join(self.without_secrets(str(getattr(error, "orig", error))).split())
            problem = f"it cannot be read ({cause[:400]}); check the address and the query"
        # Raising outside the handlers drops the driver's error, which may hold the password.
        raise InputError(problem, NAME)

    def without_secrets(self, text: str) -> str:
        written = ["".join(each) for each in _SECRET.findall(self.url)]
        secrets = {read(each) for each in written for read in (str, unquote, unquote_plus)}
        for secret in sorted(filter(None, secrets), key=len, reverse=True):
            text = text.replace(secret, "***")
        return text

    def _rows(self, sqlalchemy: Any) -> Iterator[dict[str, Any]]:
        engine = sqlalchemy.create_engine(self._parsed(sqlalchemy), poolclass=sqlalchemy.NullPool)
        # Nothing is ever committed.
        with engine.connect() as connection:
            if read_only := _READ_ONLY.get(engine.dialect.name):
                connection.exec_driver_sql(read_only)
            # Without parameters, a % or a colon in the query is only text.
            options = {"stream_results": True, "no_parameters": True}
            result = connection.exec_driver_sql(self.sql, execution_options=options)
            titles = list(result.keys())
            if twice := [title for title in titles if titles.count(title) > 1]:
                raise InputError(f"two columns are named {twice[0]}; rename one with AS", NAME)
            for rows in result.partitions(_ROWS_AT_ONCE):
                yield from (dict(zip(titles, map(as_json_value, row), strict=True)) for row in rows)

    def _parsed(self, sqlalchemy: Any) -> Any:
        url = sqlalchemy.make_url(self.url)
        if url.password and "@" in self.url.partition("@")[2].partition("?")[0] + (url.host or ""):
            # The rest of the password would be sent out as the name of a host.
            raise InputError("its address has two @ signs; in a password, write %40 for @", NAME)
        names_file = url.get_backend_name() == "sqlite" and "uri" not in url.query
        if names_file and not Path(url.database or "").is_file():
            # SQLite would make an empty one.
            raise InputError(f"there is no file {url.database}; check the path", NAME)
        return url.set(drivername=_DRIVERS.get(url.drivername, url.drivername))
