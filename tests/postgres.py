"""A real PostgreSQL server, with the tables of four forum platforms and the manual's queries."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.support import ROOT

PASSWORD = "Tr0ub@dor/&%3"
SECRET = "zebulon"
"""Every post that a visitor may not read has this word, and no other post has."""

_MANUAL = (ROOT / "docs" / "connecting.md").read_text()
QUERIES = {
    name.lower(): query
    for name, query in re.findall(r"^### (\w+)\n.*?^```sql\n(.*?)^```", _MANUAL, re.S | re.M)
}


class Server:
    def __init__(self, folder):
        self._folder, self._numbers = folder, count()

    def url(self, database, password=PASSWORD):
        return f"postgresql://owner:{quote(password, safe='')}@/{database}?host={self._folder}"

    def run(self, url, script):
        with pytest.importorskip("psycopg").connect(url, autocommit=True) as connection:
            connection.execute(script)

    def forum(self, platform):
        """The address of a new database, filled by tests/platforms/PLATFORM.sql."""
        name = f"forum{next(self._numbers)}"
        self.run(self.url("postgres"), f"CREATE DATABASE {name}")
        self.run(self.url(name), (ROOT / "tests" / "platforms" / f"{platform}.sql").read_text())
        return self.url(name)


@contextmanager
def running_postgres():
    """It listens only on a socket in a folder of its own."""
    pytest.importorskip("sqlalchemy")
    pytest.importorskip("psycopg")
    # Debian keeps these programs off the PATH.
    path = os.pathsep.join(
        [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    )
    if not (initdb := shutil.which("initdb", path=path)):
        pytest.skip("PostgreSQL is not installed")
    # It refuses to run as root, and another user cannot enter pytest's folders.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:

        def run(program, *arguments):
            command = [Path(initdb).resolve().with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, capture_output=True)

        if user:
            shutil.chown(folder, user)
        Path(folder, "password").write_text(PASSWORD)
        Path(folder, "password").chmod(0o644)
        run("initdb", "-U", "owner", "--pwfile=password", "--auth=scram-sha-256", "-EUTF8", "-N")
        run("pg_ctl", "start", "-l", "log", "-t", "600", "-o", f"-F -h '' -k {folder}")
        try:
            yield Server(folder)
        finally:
            run("pg_ctl", "stop", "-m", "immediate")
