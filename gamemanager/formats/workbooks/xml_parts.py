"""Streams the XML files inside an XLSX or ODS archive, holding none of them in memory."""

import io
import zipfile
from collections.abc import Callable
from xml.parsers import expat

from gamemanager.core.errors import Problem
from gamemanager.formats import limits

Attributes = dict[str, str]
MOST_PARTS = 2000
CHUNK = 100_000  # bytes, between steps


class XmlParts:
    def __init__(self, data: bytes, step: Callable[[], None]) -> None:
        self._archive, self._step = zipfile.ZipFile(io.BytesIO(data)), step
        parts = self._archive.infolist()
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES or len(parts) > MOST_PARTS:
            raise Problem(limits.UNPACKS_TOO_FAR)
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in parts}
        if len(self._parts) < len(parts) or any(
            part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts
        ):
            raise zipfile.BadZipFile

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def parse(
        self,
        name: str,
        start: Callable[[str, Attributes], None],
        text: Callable[[str], None] | None = None,
        end: Callable[[str], None] | None = None,
    ) -> None:
        """Reports each element and run of text. Names keep their prefixes."""
        parser = expat.ParserCreate()
        parser.buffer_text, parser.StartDoctypeDeclHandler = True, _refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = text
        with self._archive.open(self._parts[name.lower()]) as file:
            while chunk := file.read(CHUNK):
                parser.Parse(chunk)
                self._step()
        parser.Parse(b"", True)


def _refuse_doctype(*_: object) -> None:
    raise Problem("It defines XML entities, which no spreadsheet program does.")
