"""Reading a TOML file into a model, with the line of whatever is wrong."""

import difflib
import re
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from judge.files.text import read_text
from judge.puzzles.formats.toml_text import read_toml
from judge.refusal import Refusal

MOST_BYTES = 2_000_000  # An event may list some hundreds of long links.
Model = TypeVar("Model", bound=BaseModel)


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.source, self.text = str(path), read_text(path, MOST_BYTES)
        self.data = self._parse()

    def read(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            errors = error.errors()
        # A misspelt key is both unknown and missing, and the first has the better line.
        first = min(errors, key=lambda error: error["type"] != "extra_forbidden")
        keys = [key for key in first["loc"] if isinstance(key, str) and key != "[key]"]
        if first["type"] == "extra_forbidden":
            schema = model.model_json_schema()
            tables = [schema, *schema.get("$defs", {}).values()]
            known = {key for table in tables for key in table.get("properties", ())}
            cause = f"{keys[-1]!r} is not a setting here"
            if close := difflib.get_close_matches(keys[-1].lower(), known - {keys[-1]}, 1):
                cause += f"; did you mean {close[0]!r}?"
        elif first["type"] == "missing":
            cause = f"{'.'.join(keys)} is missing"
        elif first["type"] == "value_error":
            cause = str(first["ctx"]["error"])
        else:
            cause = f"{keys[-1]}: {first['msg'][0].lower()}{first['msg'][1:]}"
        raise self.refusal(cause, *keys)

    def refusal(self, cause: str, *keys: str, value: str | None = None) -> Refusal:
        """A refusal at the line of a key, or of the nearest table that would hold it."""
        lines = self.text.split("\n")
        table: list[str] = []
        best, depth = 1, 0
        for number, line in enumerate(lines, 1):
            if header := re.match(r"\s*\[+([^\]]+)\]", line):
                path = table = _keys(header[1])
            elif "=" in line and not line.lstrip().startswith("#"):
                path = table + _keys(line.partition("=")[0])
            else:
                continue
            if len(path) > depth and tuple(path) == keys[: len(path)]:
                best, depth = number, len(path)
        if value:
            best = next((n for n, line in enumerate(lines, 1) if n >= best and value in line), best)
        return Refusal(cause, self.source, best)

    def _parse(self) -> dict[str, Any]:
        try:
            return read_toml(self.text, parse_float=Decimal)
        except RecursionError:
            raise Refusal("is nested too deeply", self.source) from None
        except (ValueError, ArithmeticError) as error:
            cause, _, place = str(error).partition(" (at ")
        lines = self.text.rstrip("\n").split("\n")
        line = min(len(lines), int(at[1]) if (at := re.match(r"line (\d+)", place)) else len(lines))
        cause = f"is not valid TOML: {cause[:1].lower()}{cause[1:100]}"
        if re.search("[“”‘’]", lines[line - 1]):
            cause += '; use straight quotation marks (")'
        elif "\\" in lines[line - 1]:
            cause += "; write paths with /"
        raise Refusal(cause, self.source, line)


def _keys(dotted: str) -> list[str]:
    return [key.strip().strip("\"'") for key in dotted.split(".")]
