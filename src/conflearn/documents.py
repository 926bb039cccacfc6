"""What the config and descriptors share: YAML, typed and checked by pydantic.

Files are read as text and only then given the types that their fields ask for, so that the label
`010` or `no` stays as typed, and `1e-4` or `1/75` is a number.
"""

from collections.abc import Collection, Mapping
from fractions import Fraction
from numbers import Real
from os import PathLike, fspath
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from conflearn.errors import InputError, did_you_mean

T = TypeVar("T")


def _number(value: Any) -> Any:
    try:
        number = Fraction(value.replace(" ", "")) if isinstance(value, str) else value
        if isinstance(number, Real) and not isinstance(number, bool) and number == number:
            return int(number) if isinstance(number, Fraction) and number.denominator == 1 else number + 0.0
    except (ValueError, ZeroDivisionError, OverflowError):
        pass
    raise ValueError(f"{value!r} is not a number")


def _whole(value: Any) -> Any:
    return value if type(value) is int else _number(value)


def _text(value: Any) -> Any:
    if isinstance(value, PathLike):
        return fspath(value)
    return value if isinstance(value, str | Collection | None) else str(value)


def _null(value: Any) -> Any:
    return None if isinstance(value, str) and value.casefold() in ("", "~", "null", "none") else value


def _items(value: Any) -> Any:
    if isinstance(value, Real):
        return [value]
    return [item.strip() for item in value.split(",")] if isinstance(value, str) else value


def _distinct(items: tuple) -> tuple:
    if not items or len(set(items)) < len(items):
        raise ValueError("must list at least one value, and none twice")
    return items


def _rising(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] >= ends[1]:
        raise ValueError(f"must go from low to high; got [{ends[0]:g}, {ends[1]:g}]")
    return ends


def refuse_unknown(value: Any, known: Collection[str]) -> Any:
    if isinstance(value, Mapping) and (unknown := [key for key in value if key not in known]):
        key = unknown[0]
        raise PydanticCustomError("unknown_key", "", {"key": str(key), "hint": did_you_mean(key, known)})
    return value


def only_keys(*known: str) -> BeforeValidator:
    return BeforeValidator(lambda value: refuse_unknown(value, known))


Number = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_whole)]
Text = Annotated[str, BeforeValidator(_text)]
Count = Annotated[int, Field(ge=1), BeforeValidator(_whole)]
Positive = Annotated[float, Field(gt=0), BeforeValidator(_number)]
NonNegative = Annotated[float, Field(ge=0), BeforeValidator(_number)]
Share = Annotated[float, Field(ge=0, le=1), BeforeValidator(_number)]
Rate = Annotated[float, Field(ge=0, lt=1), BeforeValidator(_number)]
Probability = Annotated[float, Field(gt=0, lt=1), BeforeValidator(_number)]
GridSize = Annotated[int, Field(ge=3, le=200), BeforeValidator(_whole)]
Nullable = Annotated[T | None, BeforeValidator(_null)]
Caseless = Annotated[T, BeforeValidator(lambda value: value.casefold() if isinstance(value, str) else value)]
Several = Annotated[tuple[T, ...], BeforeValidator(_items), AfterValidator(_distinct)]
Pair = Annotated[tuple[T, T], BeforeValidator(_items)]
Range = Annotated[tuple[T, T], BeforeValidator(_items), AfterValidator(_rising)]


class Document(BaseModel):
    """A mapping with fixed keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any) -> Any:
        return value if cls.model_config["extra"] == "allow" else refuse_unknown(value, cls.model_fields)

    @classmethod
    def checked(cls, keys: Any, origin: object, reference: str) -> Self:
        """The typed document, or an error that lists each fault."""
        if not isinstance(keys, Mapping):
            raise InputError(f"{origin}: holds no `key: value` lines ({reference} explains each key)")
        try:
            return cls.model_validate(keys)
        except ValidationError as error:
            faults = "; ".join(dict.fromkeys(map(_describe, error.errors())))
            raise InputError(f"{origin}: {faults} ({reference} explains each key)") from None

    def but(self, **changes: Any) -> Self:
        """A copy with trusted changes. A mapping given for a nested document changes just those keys."""
        for name, change in changes.items():
            if isinstance(change, Mapping) and isinstance(getattr(self, name, None), Document):
                changes[name] = getattr(self, name).but(**change)
        return self.model_copy(update=changes)


def key(default: Any, description: str, **limits: Any) -> Any:
    return Field(default, description=description, **limits)


def _describe(error: ErrorDetails) -> str:
    place = ".".join(map(str, error["loc"]))
    if error["type"] == "unknown_key":
        path = ".".join(filter(None, [place, error["ctx"]["key"]]))
        return f"unknown key {path!r}{error['ctx']['hint']}"
    if error["type"] == "missing":
        return f"`{place}` is required"
    cause = (
        str(error["ctx"]["error"]) if error["type"] == "value_error" else error["msg"].removeprefix("Input ")
    )
    got = "" if error["type"] == "value_error" else f"; got {error['input']!r}"
    return f"{place}: {cause}{got}" if place else cause


class _TextLoader(yaml.CBaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        keys = [key.value for key, _ in node.value]
        for position, (key, _) in enumerate(node.value):
            if key.value in keys[:position]:
                raise yaml.YAMLError(f"line {key.start_mark.line + 1} repeats the key {key.value!r}")
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Any:
    return parse_yaml(path.read_bytes(), path)


def parse_yaml(text: str | bytes, origin: object) -> Any:
    try:
        return yaml.load(text, _TextLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{origin}: not valid YAML: {' '.join(str(error).split())}") from None


def merged(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for name, value in overrides.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(name), Mapping)
        result[name] = merged(base[name], value) if nested else value
    return result
