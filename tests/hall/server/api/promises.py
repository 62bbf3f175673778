"""The stable surface as one line for each thing that a client may rely on.

`python -m tests.hall.api.promises` prints them. A release adds its new lines to version-1.txt,
and no line is ever changed or removed.
"""

from tests.hall.server.api.conformance import SCHEMAS, operations


def promises():
    found = set()
    for key, it in operations():
        if it["x-stability"] != "stable":
            continue
        found |= {f"{key} admits {role}" for role in it["x-roles"]}
        asked = {each["name"]: each for each in it["parameters"]}
        found.add(f"{key} needs {_listed(name for name in asked if asked[name]['required'])}")
        found |= {f"{key} takes {n}: {_type(each['schema'], found)}" for n, each in asked.items()}
        for status, response in it["responses"].items():
            for media, content in response.get("content", {}).items():
                found.add(f"{key} answers {status} {media}")
                found |= _each(f"{key} answers {status}", content.get("schema"), found)
        for sender, schema in it.get("x-websocket", {}).items():
            found |= _each(f"{key} {sender} sends", schema, found)
    for schema in SCHEMAS.values():
        if schema.get("x-stability") == "stable":
            name = _type({"$ref": schema["title"]}, found)
            found |= {f"{name} admits {role}" for role in schema["x-roles"]}
    return sorted(found)


def _listed(names):
    return " ".join(sorted(names)) or "nothing"


def _each(subject, schema, found):
    kinds = schema.get("anyOf", [schema]) if schema else []
    return {f"{subject} {_type(it, found)}" for it in kinds}


def _type(schema, found):
    """Its name. What its parts promise is added to `found`."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        shape = SCHEMAS[name]
        if "properties" not in shape:
            return _type(shape, found)
        is_request = shape.get("additionalProperties") is False
        if is_request:
            found.add(f"{name} needs {_listed(shape.get('required', ()))}")
        for field, it in shape["properties"].items():
            absent = "" if is_request or field in shape.get("required", ()) else "?"
            found.add(f"{name}.{field}{absent}: {_type(it, found)}")
        return name
    if "anyOf" in schema:
        return " | ".join(sorted(_type(it, found) for it in schema["anyOf"]))
    if "const" in schema:
        return repr(schema["const"])
    if "enum" in schema:
        name = schema.get("title", f"from {schema['enum'][0]}")
        found |= {f"enumeration {name} has {it}" for it in schema["enum"]}
        return f"enumeration {name}"
    if schema.get("type") == "array":
        parts = schema.get("prefixItems") or [schema["items"]]
        return f"[{', '.join(_type(it, found) for it in parts)}]"
    return schema.get("type", "any")


if __name__ == "__main__":
    print("\n".join(promises()))
