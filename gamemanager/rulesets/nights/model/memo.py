"""Keeping what has been worked out from frozen values, since a rehearsal asks again and again."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")
MOST_KEPT = 256

if TYPE_CHECKING:
    from functools import cached_property as kept
else:

    class kept:
        """A cached_property, without the lock that Python 3.11 takes for one."""

        def __init__(self, work_out: Callable[[Any], Any]) -> None:
            self._work_out, self._name = work_out, work_out.__name__
            self.__doc__ = work_out.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self._name] = self._work_out(instance)
            return value


class Memo(dict[object, Any]):
    """Results, each under everything that it depends on. It starts afresh when it is full."""

    __slots__ = ("_most",)

    def __init__(self, most: int = MOST_KEPT) -> None:
        self._most = most

    def keep(self, key: object, value: T) -> T:
        if len(self) >= self._most:
            self.clear()
        self[key] = value
        return value


__all__ = ["Memo", "kept"]
