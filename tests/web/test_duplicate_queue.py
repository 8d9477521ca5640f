import cqarank


def test_a_moderator_confirms_rejects_and_takes_back(tab, serve, tmp_path):
    titles = [
        *("Can I carry insulin on a plane?", "Can I carry insulin on a plane"),
        *("Why do my <b> knees click on stairs?", "Why do knees click on the stairs?"),
    ]
    archive = cqarank.index([{"id": n, "title": t} for n, t in enumerate(titles)], tmp_path)

    def listed():
        return {pair["id"]: pair["confirmed"] for pair in cqarank.duplicates(archive)}

    tab.open(f"{str(serve('--index', tmp_path).base_url).rstrip('/')}/#duplicates", 390, 800)
    tab.find(".group .question", "my <b> knees")
    tab.find(".group button", "Duplicate").click()
    tab.find(".chip.good", "confirmed")
    tab.find(".group button", "Not a duplicate").click()
    tab.find(".chip.bad", "rejected")
    assert list(listed().values()) == [True]
    tab.all(".group button")[-1].click()
    tab.find(".group button", "Not a duplicate")
    assert list(listed().values()) == [True, False]
    tab.find("button", "Look again").click()
    tab.until(lambda: len(tab.all(".group")) == 1)
