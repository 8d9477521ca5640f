"""The size of Arabic dev's ranking report, and how soon a browser shows a thread of it."""

import statistics
import tempfile
from pathlib import Path

from cqarank.reports.tables import Table
from experiments.measuring import CQARANK, arabic_dev, process_cost, publish
from tests.browsers import Tab, launch

LOADED = "return performance.getEntriesByType('navigation')[0].loadEventEnd"
FIND = """const [id, done] = arguments, field = document.querySelector("input");
const start = performance.now(), body = document.getElementById(`query-${id}`);
field.value = id;
field.dispatchEvent(new Event("input"));
(function wait() {
    if (!body.querySelector("table")) return requestAnimationFrame(wait);
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
})();"""


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        report, run = Path(folder) / "dev.html", Path(folder) / "dev.pred"
        process_cost(*CQARANK, "rerank", arabic_dev(), "-o", run, "--report", report)
        for browser in ("chromium", "firefox"):
            with launch(browser) as driver:
                tab = Tab(driver)
                tab.open(report.as_uri())
                ids = tab.texts("summary b")[::-50]
                finding = statistics.median(driver.execute_async_script(FIND, id_) for id_ in ids)
                times = [f"{milliseconds:,.0f}" for milliseconds in (tab.run(LOADED), finding)]
            rows.append([browser.title(), f"{report.stat().st_size / 1e6:.2f}", *times])
    header = ["browser", "file, MB", "opening, ms", "finding an id, ms"]
    publish("speed.md", "report speed", Table("Arabic dev's ranking report", header, rows))


if __name__ == "__main__":
    main()
