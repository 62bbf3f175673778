import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from hall.cli import main
from hall.server.api import internal, stable, typescript
from hall.server.guard import ANY_TOKEN
from hall.server.routes import ROUTES
from hall.server.scans.intake import Label
from judge.catalogue import parse_command
from judge.refusal import Refusal
from tests.hall.server.api.conformance import (
    DOCUMENT,
    MANUAL,
    SCHEMAS,
    Conformance,
    operations,
    rows,
)
from tests.hall.server.api.promises import promises


def test_the_command_prints_valid_openapi():
    printed = CliRunner().invoke(main, ["schema"]).output
    OpenAPIV31SpecValidator(json.loads(printed)).validate()
    # The validator does not look into extensions.
    assert set(re.findall(r'"#/components/schemas/(\w+)"', printed)) <= set(SCHEMAS)
    for _, operation in operations():
        for schema in operation.get("x-websocket", {}).values():
            Draft202012Validator.check_schema(schema)


def test_every_route_is_described_and_every_description_has_a_route():
    listed = dict(operations())
    assert len(listed) == len(ROUTES)
    assert [key for key, it in listed.items() if not it["summary"]] == [], "see hall/server/api/"
    assert {*stable.ROUTES, *internal.ROUTES} <= set(listed)
    assert set(stable.ROUTES["POST /api/scans"].query) == set(Label.model_fields)


def test_an_inherited_field_keeps_its_description():
    assert "clock" in SCHEMAS["Snapshot"]["properties"]["now"]["description"]


def test_the_pages_types_are_up_to_date():
    assert typescript.FILE.read_text("utf-8") == typescript.declarations(), "run `make types`"
    assert list(typescript.FILE.parents[1].rglob("*.d.ts")) == [typescript.FILE]


def test_all_that_version_1_promised_still_holds():
    promised = Path(__file__).with_name("version-1.txt").read_text("utf-8").splitlines()
    assert sorted(set(promised) - set(promises())) == [], "this would break someone's client"
    assert sorted(set(promises()) - set(promised)) == [], "add these to version-1.txt"


def test_the_manual_names_what_is_stable_with_its_roles():
    def roles(words):
        return sorted({"anyone": ["public"], "any token": ANY_TOKEN}.get(words, words.split(", ")))

    routes = {key: it["x-roles"] for key, it in operations() if it["x-stability"] == "stable"}
    assert {key: roles(who) for key, who, _ in rows(MANUAL, "Route")} == routes
    commands = {
        it["properties"]["kind"]["const"]: it["x-roles"]
        for it in SCHEMAS.values()
        if it.get("x-stability") == "stable"
    }
    assert {kind: roles(who) for kind, who, _ in rows(MANUAL, "Stable command")} == commands
    for example, _ in rows(MANUAL, "From the server")[1:]:
        Conformance().message("/feed", json.loads(example))


@pytest.mark.parametrize(
    ("command", "valid"),
    [
        ({"kind": "raise_hand", "heat": "final", "competitor": 3}, True),
        ({"kind": "cue_scene", "scene": "podium", "table": "teams"}, True),
        ({"kind": "clear_announcement"}, True),
        ({"kind": "raise_hand", "heat": "final"}, False),
        ({"kind": "raise_hand", "heat": "final", "competitor": "3"}, False),
        ({"kind": "cue_scene", "scene": "fireworks"}, False),
        ({"kind": "announce", "text": "Lunch", "colour": "red"}, False),
        ({"text": "Lunch"}, False),
    ],
)
def test_the_schema_and_the_server_agree_on_a_command(command, valid):
    validator = Draft202012Validator({**DOCUMENT, "$ref": "#/components/schemas/Command"})
    assert validator.is_valid(command) is valid
    if valid:
        assert parse_command(command).kind == command["kind"]
    else:
        with pytest.raises(Refusal):
            parse_command(command)


def test_a_server_starts_without_the_schema_or_the_slow_libraries():
    script = "import sys, hall.cli.serve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "hall.server.operations" in loaded
    assert not {"hall.server.api.schema", "prometheus_client"} & set(loaded)
    assert not {"cv2", "reportlab", "pypdfium2", "openpyxl"} & set(loaded)
