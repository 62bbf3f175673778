"""The OpenAPI document, made from the routes, the commands and the views' types."""

import json
import re
from functools import cache
from types import GenericAlias
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core.core_schema import TypedDictSchema
from typing_extensions import is_typeddict

from display.feed import VERSION
from hall.server import pages
from hall.server.api import internal, stable
from hall.server.api.typescript import public_name, sendable
from hall.server.guard import Route
from hall.server.refusals import RefusalJson
from hall.server.routes import ROUTES
from hall.server.spectators.routes import RELAYED
from judge.engine.actors import Role
from judge.engine.messages import Command

Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/"
_VARIABLE = re.compile(r"\{(\w+)(?::((?:[^{}]|\{[^{}]*\})*))?\}")
_CONFIG = ConfigDict(
    use_attribute_docstrings=True, model_title_generator=lambda it: public_name(it.__name__)
)
_ABOUT = (
    "What is marked `x-stability: stable` keeps working in every later release. Fields, message "
    "types and values of enumerations may be added, so ignore those that you do not know. What is "
    "marked `internal` serves Puzzle Hall's own pages, and may change in any release. "
    "`x-websocket` gives a websocket's text messages, `x-roles` the roles that are admitted, and "
    "`x-relayed` what a relay serves too. Times are whole milliseconds on the event's clock."
)


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def typed_dict_schema(self, schema: TypedDictSchema) -> Json:
        """pydantic leaves out the descriptions of the fields that a TypedDict inherits."""
        made = super().typed_dict_schema(schema)
        for base in filter(is_typeddict, schema["cls"].__orig_bases__):
            adapter: TypeAdapter[Any] = TypeAdapter(base | None, config=_CONFIG)
            own = adapter.json_schema(schema_generator=_Generator)["$defs"]
            for name, it in own[public_name(base.__name__)]["properties"].items():
                if "description" in it:
                    made["properties"][name]["description"] = it["description"]
        return made

    def normalize_name(self, name: str) -> str:
        return public_name(super().normalize_name(name))


class _Types:
    """Gives each type's schema as an empty dictionary, and fills them all in at the end."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Json]] = []

    def of(self, kind: Any) -> Json:
        self._wanted.append((kind, {}))
        return self._wanted[-1][1]

    def fill(self) -> Json:
        every: Any = GenericAlias(tuple, tuple(kind for kind, _ in self._wanted))
        whole = TypeAdapter(every, config=_CONFIG).json_schema(
            ref_template=_SCHEMAS + "{model}", schema_generator=_Generator
        )
        for (_, schema), found in zip(self._wanted, whole["prefixItems"], strict=True):
            schema.update(found)
        return dict(whole["$defs"])


@cache
def schema_json() -> str:
    return json.dumps(_document(), indent=1)


def _document() -> Json:
    types = _Types()
    paths: dict[str, Json] = {}
    for route in ROUTES:
        path = _VARIABLE.sub(r"{\1}", route.path)
        paths.setdefault(path, {})[route.method.lower()] = _operation(route, path, types)
    commands = {command: types.of(command) for command in sendable()}
    refusal = {
        "description": "After a 429, a 5xx or no answer, send the same request again.",
        "content": _content(RefusalJson, types),
    }
    schemas = types.fill()
    for command, reference in commands.items():
        _complete(schemas[reference["$ref"].removeprefix(_SCHEMAS)], command)
    schemas["Command"] = {
        "oneOf": list(commands.values()),
        "discriminator": {
            "propertyName": "kind",
            "mapping": {command.kind: it["$ref"] for command, it in commands.items()},
        },
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Puzzle Hall", "version": str(VERSION), "description": _ABOUT},
        "paths": dict(sorted(paths.items(), key=lambda it: f"{_is_internal(it[1])}{it[0]}")),
        "components": {
            "schemas": schemas,
            "responses": {"Refused": refusal},
            "securitySchemes": {
                "token": {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "What follows `#` in a device's link.",
                }
            },
        },
    }


def _is_internal(operations: Json) -> bool:
    return all(it["x-stability"] == "internal" for it in operations.values())


def _operation(route: Route, path: str, types: _Types) -> Json:
    key = f"{route.method} {path}"
    promise = stable.ROUTES.get(key)
    stability = "stable" if promise else "internal"
    page = f"The {path.strip('/') or 'front'} page." if route.handle is pages.page else ""
    operation: Json = {
        "summary": promise.summary if promise else internal.ROUTES.get(key, page),
        "tags": [stability],
        "x-stability": stability,
        "x-roles": sorted(route.roles),
        "x-relayed": route.path in RELAYED,
        "security": [] if Role.PUBLIC in route.roles else [{"token": []}],
        "parameters": [
            {
                "name": name,
                "in": "path",
                "required": True,
                "schema": {"type": "string", "pattern": f"^(?:{pattern or '[^/]+'})$"},
            }
            for name, pattern in _VARIABLE.findall(route.path)
        ],
        "responses": {"default": {"description": "Not specified."}},
    }
    if promise:
        _add_promise(operation, promise, types)
    return operation


def _add_promise(operation: Json, promise: stable.Promise, types: _Types) -> None:
    operation["operationId"] = promise.name
    if promise.more:
        operation["description"] = promise.more
    operation["parameters"] += [
        {
            "name": name,
            "in": place,
            "required": name in promise.required,
            "description": meaning,
            "schema": types.of(kind),
        }
        for place, given in (("query", promise.query), ("header", promise.headers))
        for name, (kind, meaning) in given.items()
    ]
    if promise.body:
        operation["requestBody"] = {"required": True, "content": _content(promise.body, types)}
    responses: Json = {}
    if promise.socket:
        operation["x-websocket"] = {who: types.of(kind) for who, kind in promise.socket.items()}
        responses["101"] = {"description": "A websocket."}
    else:
        responses["200"] = {"description": "Done.", "content": _content(promise.answer, types)}
    for status, meaning in promise.statuses.items():
        body = {"content": _content(RefusalJson, types)} if status >= 400 else {}
        responses[str(status)] = {"description": meaning, **body}
    operation["responses"] = responses | {"default": {"$ref": "#/components/responses/Refused"}}


def _content(kind: Any, types: _Types) -> Json:
    if isinstance(kind, str):
        return {kind: {}}
    schema = {"$ref": _SCHEMAS + "Command"} if kind is Command else types.of(kind)
    return {"application/json": {"schema": schema}}


def _complete(schema: Json, command: type[Command]) -> None:
    """A command's kind and roles are not among its model's fields."""
    schema["properties"] = {"kind": {"const": command.kind}, **schema["properties"]}
    schema["required"] = ["kind", *schema.get("required", ())]
    schema["x-roles"] = sorted(command.roles - {Role.SERVER})
    schema["x-stability"] = "stable" if command.kind in stable.COMMANDS else "internal"
    if command.kind in stable.COMMANDS:
        schema["description"] = stable.COMMANDS[command.kind]
