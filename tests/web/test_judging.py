"""The judging page in real browsers, against the real command."""

import csv
import json
import re
import signal
import subprocess
import sys
from typing import NamedTuple

import pytest

import cqarank
from tests.support import ARABIC
from tests.web.editing import MARKUP


class Server(NamedTuple):
    address: str
    port: int
    process: subprocess.Popen


@pytest.fixture
def judge(tmp_path):
    """Start `cqarank judge`, which writes labels.csv."""
    pytest.importorskip("uvicorn")
    started = []

    def start(*arguments, port=0):
        command = [sys.executable, "-m", "cqarank", "judge", "-o", "labels.csv", f"--port={port}"]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        started.append(process := subprocess.Popen([*command, *arguments], cwd=tmp_path, **streams))
        line = process.stderr.readline()
        found = re.fullmatch(r"Serving on (http://127.0.0.1:(\d+)/)\n", line)
        assert found, line + process.stderr.read()
        return Server(found[1], int(found[2]), process)

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def rows(tmp_path):
    def read():
        return list(csv.DictReader((tmp_path / "labels.csv").read_text("utf-8").splitlines()))

    return read


def press(tab, key, count):
    tab.type(key)
    tab.find("#count", f"{count} of")


def test_judging_undoing_a_kill_and_resuming(judge, rows, tab):
    pairs = cqarank.read(ARABIC).set_index(["query_id", "candidate_id"])
    server = judge(ARABIC, "--budget=4")
    tab.open(server.address)
    tab.find("#count", "0 of 4")
    assert {each.get_attribute("dir") for each in tab.all(".text")} == {"rtl"}
    query, candidate = (tab.find(name).rect["x"] for name in (".query", ".candidate"))
    assert query > candidate

    first = tab.texts(".text")
    press(tab, "2", 1)
    [row] = rows()
    assert (
        pairs.loc[row["query_id"], row["candidate_id"]][["query", "question", "answer"]].tolist()
        == first
    )
    assert (row["label"], row["label_origin"]) == ("2", "human-labelled")
    second = tab.texts(".text")
    press(tab, "0", 2)
    press(tab, "u", 1)
    assert (tab.texts(".text"), len(rows())) == (second, 1)
    press(tab, "1", 2)

    third = tab.texts(".text")
    server.process.kill()
    server.process.wait()
    tab.type("0")
    tab.find(".notice.bad", "Not saved")
    assert (tab.texts(".text"), [row["label"] for row in rows()]) == (third, ["2", "1"])

    server = judge(ARABIC, "--budget=4", port=server.port)
    tab.find("button", "Try again").click()
    tab.find("#count", "3 of 4")
    tab.open(server.address)
    tab.find("#count", "3 of 4")
    press(tab, "BACKSPACE", 2)
    press(tab, "CONTROL+z", 1)
    assert tab.texts(".text") == second
    for count, key in enumerate("0s2", 2):
        press(tab, key, count)
    tab.find("h1", "All 4 pairs are judged")
    assert [row["label"] for row in rows()] == ["2", "0", "?", "2"]
    assert len({row["candidate_id"] for row in rows()}) == 4
    server.process.send_signal(signal.SIGINT)
    assert "The labels in labels.csv" in server.process.communicate()[0]


def test_a_phone_an_arabic_keyboard_and_text_that_is_markup(judge, rows, tab, tmp_path):
    texts = {"question": MARKUP, "answer": "Metformin 500 " + "دواء للسكري " * 300}
    thread = {"id": 1, "query": MARKUP, "candidates": [{"id": n} | texts for n in range(4)]}
    (tmp_path / "threads.jsonl").write_text(json.dumps(thread))
    tab.open(judge("threads.jsonl").address, 390, 700)
    tab.find("#count", "0 of 4")
    assert tab.texts(".text")[:2] == [MARKUP, MARKUP]
    assert tab.all(".text")[2].get_attribute("dir") == "rtl"
    assert tab.run("return document.documentElement.scrollWidth") <= 390
    assert tab.run("return document.querySelector('footer').getBoundingClientRect().bottom") <= 700
    tab.find("#grades button", "Related").click()
    tab.find("#count", "1 of 4")
    keydown = "dispatchEvent(new KeyboardEvent('keydown', arguments[0]))"
    tab.run(keydown, {"key": "0", "repeat": True})
    for count, event in enumerate([{"key": "٢"}, {"key": "س", "code": "KeyS"}], 2):
        tab.run(keydown, event)
        tab.find("#count", f"{count} of 4")
    assert [row["label"] for row in rows()] == ["1", "2", "?"]


def test_the_page_is_told_no_id_score_or_system_and_takes_only_its_own_verdicts(judge, tmp_path):
    httpx = pytest.importorskip("httpx")
    for name in ("bm25", "length"):
        cqarank.write_run(cqarank.rerank(ARABIC, name), tmp_path / f"{name}.pred")
    server = judge(ARABIC, "--run=bm25.pred", "--run=length.pred", "--budget=5")
    with httpx.Client(base_url=server.address, trust_env=False, timeout=600) as client:
        state = client.get("state").json()
        assert state["pair"].keys() == {"ticket", "query", "new_query", "question", "answer"}
        assert "bm25" not in json.dumps(state)
        verdict = {"ticket": state["pair"]["ticket"], "grade": 1}
        for change in ({"grade": 3}, {"grade": True}, {"ticket": "stale"}, {"ticket": None}):
            assert client.post("verdict", json=verdict | change).status_code == 400
        assert client.post("verdict", content=b"{").status_code == 400
        elsewhere = {"Origin": "http://other.example"}
        assert client.post("verdict", json=verdict, headers=elsewhere).status_code == 403
        assert not (tmp_path / "labels.csv").exists()
        assert client.post("verdict", json=verdict).json()["done"] == 1
