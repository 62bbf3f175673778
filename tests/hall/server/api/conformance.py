"""Holds real messages against the published schema, as a broadcaster's tools would."""

import json
import re
from pathlib import Path

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

from hall.server.api.schema import schema_json

DOCUMENT = json.loads(schema_json())
SCHEMAS = DOCUMENT["components"]["schemas"]
MANUAL = (Path(__file__).parents[4] / "docs" / "feed.md").read_text("utf-8")


def operations():
    for path, methods in DOCUMENT["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path}", operation


def rows(text, heading):
    """The cells of the first table with this heading."""
    table = text[text.index(f"| {heading} |") :].split("\n\n")[0].splitlines()[2:]
    return [[cell.strip().strip("`") for cell in line.split("|")[1:-1]] for line in table]


def client():
    return re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]


class Conformance:
    """Stricter than the schema, which must let fields join: here none may be undeclared."""

    def __init__(self):
        self.met = set()
        """The fields that held something other than null, as `Lane.place`."""
        closed = {
            name: it | {"additionalProperties": False, "x-name": name} if "properties" in it else it
            for name, it in SCHEMAS.items()
        }
        self._components = {"components": {"schemas": closed}}
        self._validator = validators.extend(Draft202012Validator, {"x-name": self._note})

    def _note(self, validator, name, value, schema):
        fields = schema["properties"]
        if isinstance(value, dict) and set(schema.get("required", ())) <= set(value) <= set(fields):
            self.met |= {f"{name}.{key}" for key, it in value.items() if it not in (None, [])}
        return ()

    def check(self, schema, value):
        if error := best_match(self._validator(schema | self._components).iter_errors(value)):
            raise AssertionError(f"{error.json_path}: {error.message}")
        return value

    def shape(self, name, value):
        return self.check({"$ref": f"#/components/schemas/{name}"}, value)

    def message(self, path, value, sender="server"):
        return self.check(DOCUMENT["paths"][path]["get"]["x-websocket"][sender], value)

    def answer(self, method, path, answered):
        status, value = answered
        responses = DOCUMENT["paths"][path][method.lower()]["responses"]
        response = responses.get(str(status), DOCUMENT["components"]["responses"]["Refused"])
        return self.check(response["content"]["application/json"]["schema"], value)
