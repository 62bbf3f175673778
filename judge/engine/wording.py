"""Why a form's field was not accepted, in the words of whoever filled it in."""

import re

from pydantic import ValidationError

_FIELDS = {
    "entrant": "competitor's or team's number",
    "competitor": "competitor's number",
    "competitors": "list of competitors",
    "categories": "category",
    "item": "puzzle's number",
    "label": "name",
    "spare": "spare's number",
    "starts": "start",
    "extra_ms": "extra time",
    "tapped_at": "time of the tap",
    "for_ms": "time on show",
    "hand_ms": "time of a hand",
    "minute_s": "judging minute",
    "finishers": "number of finishers",
    "qualifiers": "number of qualifiers",
    "minutes": "length in minutes",
    "points": "number of points",
}
_FAULTS = {
    "missing": "is missing",
    "string_too_short": "is empty",
    "string_too_long": "may have at most {max_length} characters",
    "too_short": "needs at least {min_length}",
    "too_long": "may have at most {max_length} entries",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "may be at most {le}",
    "decimal_max_places": "may have at most {decimal_places} decimals",
    "decimal_max_digits": "may have at most {max_digits} digits",
    "decimal_whole_digits": "is too large",
    "extra_forbidden": "is not asked for here",
}
_KINDS = {
    "int": "must be a whole number",
    "decimal": "must be a number",
    "float": "must be a number",
    "finite": "must be a number",
    "bool": "must be yes or no",
    "datetime": "must be a date and a time",
    "enum": "is not one of the choices",
    "literal": "is not one of the choices",
}


def plainly(error: ValidationError) -> str:
    first = error.errors()[0]
    kind, limits = first["type"], first.get("ctx", {})
    if kind == "value_error":
        return str(limits["error"])
    keys = [it for it in first["loc"] if isinstance(it, str) and re.fullmatch(r"[a-z_]{1,40}", it)]
    key = keys[-1] if keys else "request"
    if key.endswith("_ms") and kind.startswith(("greater", "less")):
        limits = {name: f"{ms / 1000:g} s" for name, ms in limits.items()}
    if first["input"] is None and kind != "extra_forbidden":
        kind = "missing"
    field = _FIELDS.get(key) or re.sub(r"_(m?s|at)$", "", key).replace("_", " ")
    fault = _FAULTS.get(kind) or _KINDS.get(kind.partition("_")[0], "cannot be understood")
    return f"the {field} {fault.format_map(limits)}"
