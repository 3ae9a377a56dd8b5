"""Every refusal has a code, and the protocol page lists them all."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_the_protocol_page_lists_every_code_and_no_other():
    source = "".join(path.read_text() for package in ("server", "games") for path in (ROOT / package).rglob("*.py"))
    used = set(re.findall(r'(?:Refusal|Reason)\(\s*"(\w+)"', source))
    section = (ROOT / "docs/protocol.md").read_text().partition("### Error codes")[2].partition("\n#")[0]
    assert used == {
        code for row in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE) for code in re.findall(r"\w+", row)
    }
