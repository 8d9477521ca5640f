import re

from tests.support import ROOT

LAYERS = [
    *(
        "limits",
        "errors",
        "validation",
        "progress",
        "executors",
        "arrays",
        "memo",
        "remote",
        "threads",
        "storage",
        "formats",
    ),
    *("evaluation", "text", "translation", "neural", "terminology", "spelling", "rules", "qtypes"),
    *(
        "rankers",
        "combination",
        "search",
        "archive",
        "arguments",
        "systems",
        "workflows",
        "workbench",
    ),
    *("reports", "api", "web", "cli", "__main__", "__init__"),
]


def test_imports_run_one_way():
    upward = [
        f"{module} imports {imported}"
        for path in (ROOT / "cqarank").rglob("*.py")
        for module in [path.relative_to(ROOT / "cqarank").with_suffix("")]
        for imported in re.findall(r"^\s*(?:from|import) cqarank\.(\w+)", path.read_text(), re.M)
        if LAYERS.index(imported) > LAYERS.index(module.parts[0])
    ]
    assert not upward
