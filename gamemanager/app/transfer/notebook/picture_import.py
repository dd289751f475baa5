"""Reads the pictures that imported pages embed."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

import msgspec

from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Attachment, Page
from gamemanager.core.text import shortened
from gamemanager.core.value import replace
from gamemanager.formats import file_reading, limits, picture_captions, picture_sizes
from gamemanager.formats.markdown import embedded_pictures, folder_listing
from gamemanager.formats.markdown.folder_listing import FolderListing


class PictureReader:
    """Reads each of a folder's pictures once. `convert` makes a PNG or a JPEG of any other."""

    def __init__(self, listing: FolderListing, convert: Callable[[bytes], bytes]) -> None:
        self._listing, self._convert = listing, convert
        self._finder = embedded_pictures.PictureFinder(listing.pictures)
        self._digests: dict[str, str] = {}  # by place; empty for one that cannot be read
        self._size = 0
        self.pictures: dict[str, bytes] = {}  # by digest
        self.refused: dict[str, str] = {}  # the reasons, by path

    @property
    def unused(self) -> list[str]:
        return [path for path, at in self._listing.pictures.items() if at not in self._digests]

    def attach(self, page: Page, folder: str, is_alone: bool) -> tuple[Page, list[str]]:
        """Returns the page with the pictures that it embeds, and a remark on each that it lacks."""
        found, remarks = {}, []
        for written in embedded_pictures.written_in(page.notes):
            if is_alone:
                path, place = written, folder_listing.beside(self._listing.root, written)
            else:
                path = self._finder.find(written, folder)
                place = self._listing.pictures.get(path, "")
            if place and (digest := self._read(place, path)):
                found[written] = Attachment(path, digest)
            elif not page.attached(written):
                why = "could not be read" if place else "is not in the folder"
                remarks.append(f"The picture “{shortened(written, 80)}” {why}.")
        if all(page.attached(written) == each.digest for written, each in found.items()):
            return page, remarks
        names = {_name(each) for each in found.values()}
        kept = [each for each in page.attachments or () if _name(each) not in names]
        # The path says where an export puts it. Namesakes are told apart as the page writes them.
        made = replace(page, attachments=(*kept, *dict.fromkeys(found.values())) or msgspec.UNSET)
        if any(made.attached(written) != each.digest for written, each in found.items()):
            as_written = (Attachment(written, each.digest) for written, each in found.items())
            made = replace(page, attachments=(*as_written, *(made.attachments or ())))
        return made, remarks

    def _read(self, place: str, path: str) -> str:
        if place not in self._digests:
            try:
                data = self._stored(file_reading.read(Path(place), limits.PICTURE_BYTES))
            except Problem as problem:
                self._digests[place], self.refused[path] = "", str(problem)
            else:
                self._digests[place] = sha256(data).hexdigest()
                self.pictures[self._digests[place]] = data
                self._size += len(data)
        if self._size > limits.FOLDER_PICTURE_BYTES:
            raise Problem(
                f"Its pages use over {limits.FOLDER_PICTURE_BYTES // limits.MB} MB of pictures. "
                "Import one of the folders inside it at a time."
            )
        return self._digests[place]

    def _stored(self, data: bytes) -> bytes:
        try:
            picture_sizes.check(data)
        except Problem:
            return self._convert(data)
        # A photograph's details also say which way up it goes, so it is painted afresh.
        is_photo = picture_captions.any_in_jpeg(data)
        return self._convert(data) if is_photo else picture_captions.png_without(data)


def _name(attachment: Attachment) -> str:
    return embedded_pictures.path_key(attachment.file.rpartition("/")[2])
