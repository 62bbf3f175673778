"""What later releases must keep, one promise a line.

`python -m tests.compatibility.surface` adds what is new to the files in `promised/`. It never takes
a line out.
"""

import dataclasses
import inspect
import re
from pathlib import Path

import click

import puzzle_hall
from hall.bundled import example_path
from hall.cli import main
from hall.log.rows import stored_kind
from judge.catalogue import EVENTS
from judge.puzzles.formats import load
from judge.puzzles.genres import genre_ids

PROMISED = Path(__file__).with_name("promised")


def python():
    for name in puzzle_hall.__all__:
        yield name
        thing = getattr(puzzle_hall, name)
        if inspect.isfunction(thing):
            yield f"{name}() -> {_type(inspect.signature(thing).return_annotation)}"
            for place, it in enumerate(inspect.signature(thing).parameters.values(), 1):
                how = "by name" if it.kind is it.KEYWORD_ONLY else f"at {place}"
                default = "" if it.default is it.empty else f" = {it.default!r}"
                yield f"{name}({it.name}{default}) {how}"
        elif dataclasses.is_dataclass(thing):
            for it in dataclasses.fields(thing):
                if not it.name.startswith("_"):
                    yield f"{name}.{it.name}: {_type(it.type)}"


def _type(annotation):
    text = annotation.__name__ if type(annotation) is type else str(annotation)
    for module in ("_puzzles", "_scans", "_tables"):
        text = text.replace(f"puzzle_hall.{module}.", "")
    return text.replace("collections.abc.", "")


def commands(command=main, words="hall"):
    yield words
    arguments = [it for it in command.params if isinstance(it, click.Argument)]
    for place, it in enumerate(arguments, 1):
        yield f"{words} one at {place}"
        yield from [f"{words} several at {place}"] * (it.nargs == -1)
        yield from [f"{words} none at {place}"] * (not it.required)
    for it in command.params:
        if isinstance(it, click.Option):
            for flag in (*it.opts, *it.secondary_opts):
                yield f"{words} {flag}{'' if it.is_flag else ' VALUE'}"
                yield from (f"{words} {flag} {c}" for c in getattr(it.type, "choices", ()))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{words} {name}")


def events(required=False):
    """Every stored field, however deep, with each type or word that it may hold."""
    for event in EVENTS.values():
        schema, kind = event.model_json_schema(), stored_kind(event).replace(".", "@")
        yield from _fields(kind, schema, schema.get("$defs", {}), required)


def _fields(path, schema, definitions, required):
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if not required:
        if words := schema.get("enum", [schema["const"]] if "const" in schema else []):
            yield from (f"{path} = {word}" for word in words)
        elif "type" in schema:
            yield f"{path}: {schema['type']}"
    else:
        yield from (f"{path}.{name}" for name in schema.get("required", ()))
    parts = [(path, it) for it in schema.get("anyOf", ())]
    parts += [(f"{path}.{name}", it) for name, it in schema.get("properties", {}).items()]
    parts += [
        (f"{path}[{' '.join(filter(None, (str(at), it.get('title'))))}]", it)
        for at, it in enumerate(schema.get("prefixItems", ()))
    ]
    parts += [(f"{path}[]", schema.get(key)) for key in ("items", "additionalProperties")]
    for place, part in parts:
        if isinstance(part, dict):
            yield from _fields(place, part, definitions, required)


def required_fields():
    return events(required=True)


def sheets():
    """Old sheets are known by the fingerprint, and their cells are found from the bounds."""
    for genre in genre_ids():
        template = load(example_path(genre)).puzzle.template()
        bounds = " ".join(f"{it + 0.0:.4f}" for it in template.drawing.bounds)
        yield f"{genre} {template.fingerprint} {bounds}"


SURFACES = {
    "sheets": sheets,
    "python": python,
    "commands": commands,
    "events": events,
    "required": required_fields,
}


def promised(name):
    path = PROMISED / f"{name}.txt"
    return set(path.read_text("utf-8").splitlines()) if path.exists() else set()


def kind_of(line):
    return re.match(r"[\w@]+", line)[0]


def retired_kinds():
    """Those that are no longer written, and are read by upcasting."""
    return set(map(kind_of, promised("events"))) - set(map(kind_of, events()))


def newly_required():
    """Fields that an event in an older log lacks, and cannot be read without."""
    old = {line.split(":")[0] for line in promised("events")}
    return {
        it for it in set(required_fields()) - promised("required") if it.rpartition(".")[0] in old
    }


if __name__ == "__main__":
    if fields := newly_required():
        raise SystemExit(f"Give these a default first: {', '.join(sorted(fields))}")
    PROMISED.mkdir(exist_ok=True)
    for name, lines in SURFACES.items():
        text = "".join(f"{line}\n" for line in sorted(promised(name) | set(lines())))
        (PROMISED / f"{name}.txt").write_bytes(text.encode())
