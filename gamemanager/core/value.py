"""Defines the base of everything that is stored: frozen, comparable and checked when read."""

import os
import sys
from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

if TYPE_CHECKING:
    # mypy checks the field names given to this one, and takes a struct for a dataclass.
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace

T = TypeVar("T")
V = TypeVar("V", bound=msgspec.Struct)
_IDS = Random()  # seeded by the system, and apart from any dice
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_IDS.seed)


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


def new_id() -> str:
    """Returns a random UUID. `uuid4` takes three times as long, and an import needs very many."""
    digits = _IDS.getrandbits(128).to_bytes(16).hex()
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-a{digits[17:20]}-{digits[20:]}"


def replace_named(value: V, fields: Mapping[str, object]) -> V:
    """Replaces fields whose names are only known as the program runs. Otherwise use `replace`."""
    return msgspec.structs.replace(value, **fields)


def document(value: object) -> Any:
    """Returns a value as plain dicts and lists, exactly as it would be read back from a file."""
    return msgspec.json.decode(msgspec.json.encode(value))


def put_at(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def drop_at(values: tuple[T, ...], index: int) -> tuple[T, ...]:
    return values[:index] + values[index + 1 :]
