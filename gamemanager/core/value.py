"""The base of everything that is stored: frozen, comparable and checked when read."""

import uuid
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

import msgspec

if TYPE_CHECKING:
    # mypy checks the field names given to this one, and takes a struct for a dataclass.
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace

T = TypeVar("T")
V = TypeVar("V", bound=msgspec.Struct)
Ts = TypeVarTuple("Ts")
MOST_REMEMBERED = 256


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


def new_id() -> str:
    return str(uuid.uuid4())


def remembered(function: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
    """A bounded cache for a pure function of frozen values, even those that cannot be hashed.

    It goes by identity, so it suits what a fight seldom replaces, such as its rules.
    """
    known: dict[object, tuple[T, object]] = {}

    def recall(*values: *Ts) -> T:
        # tuple() would resize, and so fill Python's free lists.
        key = id(*values) if len(values) == 1 else (*map(id, values),)
        entry = known.get(key)
        if entry is None:
            if len(known) >= MOST_REMEMBERED:
                known.clear()
            entry = known[key] = function(*values), values  # kept, so that no id is used again
        return entry[0]

    return recall


def replace_named(value: V, fields: Mapping[str, object]) -> V:
    """Replaces fields whose names are only known as the program runs. Otherwise use `replace`."""
    return msgspec.structs.replace(value, **fields)


def document(value: object) -> Any:
    """A value as plain dicts and lists, exactly as it would be read back from a file."""
    return msgspec.json.decode(msgspec.json.encode(value))


def put_at(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def drop_at(values: tuple[T, ...], index: int) -> tuple[T, ...]:
    return values[:index] + values[index + 1 :]
