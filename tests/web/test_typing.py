import pytest

import cqarank

pytest.importorskip("httpx")
pytest.importorskip("uvicorn")

POSTS = [{"id": 1, "title": "I lost my passport"}, {"id": 2, "title": "Where is the beach?"}]


@pytest.fixture
def client(serve, tmp_path):
    cqarank.index(POSTS, tmp_path)
    return serve("--index", tmp_path)


def test_a_request_may_be_partial(client):
    def ask(question, **more):
        return client.post("/ask", json={"question": question, **more})

    assert ask("lost my pasport").json()["read_as"] == "lost my passport"
    reply = ask("I lost my passp", partial=True).json()
    assert (reply["read_as"], reply["answered"]) == ("I lost my passport", False)
    assert ask("passp ", partial=True).json()["read_as"] == "passp "
    refused = ask("passp", partial="yes")
    assert refused.is_client_error
    assert "true or false" in refused.text


def test_the_archive_tab_shows_the_reading(client, tab):
    tab.open(f"{str(client.base_url).rstrip('/')}/#archive", 1200, 800)
    tab.find("input[type=checkbox]").click()
    tab.find("textarea").click()
    tab.paste("lost passp")
    tab.find(".read-as", "lost passport")
    tab.find(".notice", "match the question so far")
