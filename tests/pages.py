"""Running the examples of a page of the manual, and comparing what they print with what it shows.

`sh` and `python` blocks run in order, in one folder. An `output` block shows what the last of them
printed on a terminal. There, `...` stands for any text.
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from decimal import Decimal
from pathlib import Path

import pytest

BLOCK = re.compile(r"^```(sh|python|output)\n(.*?)^```", re.DOTALL | re.MULTILINE)

_DECIMAL = r"[-+]?\d+\.\d+(?![.\d])"
_PIECE = re.compile(rf"(\s*\.\.\.\s*|\s+|(?<![\w.]){_DECIMAL})")
_PROGRESS = re.compile(r"(\r\x1b\[K[^\r\n]*)*\r\x1b\[K")
_SERVES = re.compile(r"^(\w+=\S+ )*(?=cqarank serve)", re.MULTILINE)
_USUAL_PORT = ":8000"
_LAST_BLOCK = "<the last block starts here>\n"


class Terminal(ExitStack):
    """Runs blocks as a reader would. Leaving it stops any server that a block has started."""

    def __init__(self, folder):
        super().__init__()
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self._place = {"cwd": folder, "env": os.environ | {"PATH": path, "no_proxy": "*"}}
        self._python = ""
        self._port = _USUAL_PORT

    def run(self, language, code):
        for module in re.findall(r"(?:^|-c .)import (\w+)", code, re.MULTILINE):
            pytest.importorskip(module)
        if "sqlite:///" in code:
            pytest.importorskip("sqlalchemy")
        if re.search("^curl ", code, re.MULTILINE) and not shutil.which("curl"):
            pytest.skip("curl is not on PATH")
        if _SERVES.search(code):
            printed = self._serve(code)
        elif language == "python":
            # A page's Python blocks build on each other.
            program = f"{self._python}print({_LAST_BLOCK!r}, end='')\n{code}"
            self._python += code
            printed = self._finish([sys.executable, "-c"], program).partition(_LAST_BLOCK)[2]
        else:
            printed = self._finish(["bash", "-ec"], code)
        return printed.replace(self._port, _USUAL_PORT)

    def _finish(self, interpreter, code):
        command = [*interpreter, code.replace(_USUAL_PORT, self._port)]
        screen, device = pytest.importorskip("pty").openpty()
        streams = {"stdin": subprocess.DEVNULL, "stdout": device, "stderr": device}
        with subprocess.Popen(command, **streams, **self._place) as process:
            os.close(device)
            written = b""
            with suppress(OSError):  # That is how Linux ends a terminal's output.
                while more := os.read(screen, 65536):
                    written += more
            os.close(screen)
        printed = _PROGRESS.sub("", written.decode().replace("\r\n", "\n"))
        assert process.returncode == 0, f"{code}\n{printed}"
        return printed

    def _serve(self, code):
        """The last command serves on a free port, which later blocks get in place of 8000."""
        for library in ("prometheus_client", "pydantic", "starlette", "uvicorn"):
            pytest.importorskip(library)
        script = _SERVES.sub(r"\g<0>exec ", code.rstrip()) + " --port 0"
        server = subprocess.Popen(
            ["bash", "-ec", script], stderr=subprocess.PIPE, encoding="utf-8", **self._place
        )
        self.enter_context(server)
        self.callback(server.terminate)
        printed = ""
        for line in server.stderr:
            printed += line
            if address := re.search(r"http://127\.0\.0\.1(:\d+)", line):
                self._port = address[1]
                return printed
        pytest.fail(f"{code}\n{printed}")


def refreshed(shown, printed):
    """The shown output with new figures or, where more than figures differ, all that is printed."""
    pieces = _PIECE.split(shown.strip())
    found = re.fullmatch("".join(map(_pattern, pieces)), printed.strip(), re.DOTALL)
    if not found:
        return printed.strip("\n") + "\n"
    figures = iter(found.groups())
    return _PIECE.sub(lambda piece: _figure(piece[0], figures), shown)


def agrees(shown, printed):
    """Another processor may round a figure's last digit the other way."""
    old, new = _PIECE.split(shown.strip()), _PIECE.split(refreshed(shown, printed).strip())
    return len(old) == len(new) and all(map(_close, old, new))


def _pattern(piece):
    if piece.strip() == "...":
        return ".*?"
    if piece.isspace():
        return r"\s+"
    return f"({_DECIMAL})" if re.fullmatch(_DECIMAL, piece) else re.escape(piece)


def _figure(piece, figures):
    return next(figures) if re.fullmatch(_DECIMAL, piece) else piece


def _close(shown, printed):
    if not (re.fullmatch(_DECIMAL, shown) and re.fullmatch(_DECIMAL, printed)):
        return shown == printed
    places = min(len(shown.partition(".")[2]), 4)
    return abs(Decimal(shown) - Decimal(printed)) <= Decimal(10) ** -places
