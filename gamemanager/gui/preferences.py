"""Stores the settings that belong to this computer and not to a campaign."""

import json
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSettings

T = TypeVar("T")
RECENT = 8


class Preferences:
    def __init__(self, folder: Path) -> None:
        self._settings = QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: T) -> T:
        try:
            value = json.loads(str(self._settings.value(key)))
        except ValueError:
            return default
        return value if isinstance(value, type(default)) else default

    def put(self, key: str, value: object) -> None:
        self._settings.setValue(key, json.dumps(value))

    def layout(self, key: str) -> QByteArray:
        return QByteArray.fromHex(self.get(key, "").encode())

    def put_layout(self, key: str, state: QByteArray) -> None:
        self.put(key, bytes(state.data()).hex())

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in self.get("recent", list[str]())]

    def opened(self, path: Path) -> None:
        paths = dict.fromkeys([path.resolve(), *self.recent])
        self.put("recent", [str(each) for each in paths][:RECENT])
