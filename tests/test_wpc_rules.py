import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "wpc-rules.md").read_text(encoding="utf-8")


def test_every_module_and_test_that_the_page_names_exists():
    tests, modules = re.findall(r"\[(test_\w+)\]\((.+?)\)", PAGE), re.findall(r"`(\S+\.py)`", PAGE)
    assert tests
    assert modules
    for name, file in tests:
        assert f"def {name}(" in (DOCS / file).read_text(encoding="utf-8")
    assert [name for name in modules if not (DOCS.parent / name).exists()] == []


def test_every_numbered_rule_is_listed():
    listed = re.findall(r"\d\.\d+", " ".join(re.findall(r"^\| ([\d., ]+) ", PAGE, re.MULTILINE)))
    counts = {1: 18, 2: 3, 3: 5, 4: 1}
    assert set(listed) >= {f"{part}.{n + 1}" for part in counts for n in range(counts[part])}
