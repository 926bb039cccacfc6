"""YAML files checked against the schemas in workflow/schemas.

Files are read as text and only then given the types that their schema asks for, so that the label
`010` or `no` stays as typed, and `1e-4` or `1/75` is a number.
"""

from contextlib import suppress
from difflib import get_close_matches
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from conflearn.bundle import BUNDLE
from conflearn.errors import InputError


class _TextLoader(yaml.CBaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        keys = [key.value for key, _ in node.value]
        for position, (key, _) in enumerate(node.value):
            if key.value in keys[:position]:
                raise yaml.YAMLError(f"line {key.start_mark.line + 1} repeats the key {key.value!r}")
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Any:
    try:
        return yaml.load(path.read_bytes(), _TextLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None


def validated(document: Any, kind: str, origin: object) -> dict[str, Any]:
    """The document with its values typed, or an error that lists each fault."""
    schema = _schema(kind)
    if not isinstance(document, dict):
        raise InputError(f"{origin}: holds no `key: value` lines ({schema['description']})")
    typed = _typed(document, schema)
    faults = [_describe(error) for error in Draft202012Validator(schema).iter_errors(typed)]
    if faults:
        raise InputError(f"{origin}: {'; '.join(faults)} ({schema['description']})")
    return typed


@cache
def _schema(kind: str) -> dict[str, Any]:
    return yaml.load((BUNDLE / f"workflow/schemas/{kind}.schema.yaml").read_bytes(), yaml.CSafeLoader)


def _typed(value: Any, schema: Any) -> Any:
    if not isinstance(schema, dict):
        return value
    if isinstance(value, dict):
        known, others = schema.get("properties", {}), schema.get("additionalProperties")
        return {key: _typed(item, known.get(key, others)) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_typed(item, schema.get("items")) for item in value]
    types = schema.get("type", "")
    if not isinstance(value, str):
        return str(value) if "string" in types and isinstance(value, int | float) else value
    word = value.casefold()
    if "null" in types and word in ("", "~", "null", "none"):
        return None
    if "boolean" in types:
        return {"true": True, "yes": True, "false": False, "no": False}.get(word, value)
    if "number" in types or "integer" in types:
        with suppress(ValueError, ZeroDivisionError, OverflowError):
            number = Fraction(value.replace(" ", ""))
            return int(number) if number.denominator == 1 else float(number)
    if types in ("array", ["array", "null"]):
        return [_typed(item.strip(), schema.get("items")) for item in value.split(",")]
    return word if word in schema.get("enum", ()) else value


def _describe(error: ValidationError) -> str:
    place = ".".join(map(str, error.absolute_path))
    if error.validator != "additionalProperties":
        return f"{place}: {error.message}" if place else error.message
    known = error.schema["properties"]
    faults = []
    for key in (key for key in error.instance if key not in known):
        hint = "".join(f" (did you mean {match!r}?)" for match in get_close_matches(str(key), known, n=1))
        faults.append(f"unknown key {f'{place}.{key}'.lstrip('.')!r}{hint}")
    return "; ".join(faults)
