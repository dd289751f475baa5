"""Writes an export into a folder, and leaves alone what somebody else has written there."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gamemanager.core import output_files
from gamemanager.core.errors import Problem
from gamemanager.formats import file_reading, limits
from gamemanager.formats.markdown import folder_listing, manifest
from gamemanager.formats.markdown.embedded_pictures import path_key
from gamemanager.formats.markdown.manifest import WrittenFile
from gamemanager.formats.markdown.page_files import digest


class OutputFile(NamedTuple):
    data: bytes
    entry: WrittenFile


class FolderOutcome(NamedTuple):
    """Lists, by path, the files that were in the folder already and are worth a word."""

    in_the_way: list[str]  # somebody else's, which were left, so ours were not written
    replaced: list[str]  # somebody else's
    removed: list[str]  # from an earlier export
    edited: list[str]  # from an earlier export; these would have been removed


def write(
    folder: Path,
    files: Mapping[str, OutputFile],
    empty_folders: Iterable[str],
    may_replace: Callable[[Path], bool],
    is_outdated: Callable[[WrittenFile], bool],
    step: Callable[[], None],
) -> FolderOutcome:
    """Writes every file or none.

    `may_replace` is asked about each file in the way that is not as an export left it.
    `is_outdated` says which of an earlier export's other files are to go.
    """
    if folder.name.lower().endswith(output_files.CAMPAIGN_ENDINGS):
        raise Problem(f"“{folder.name}” is a name for a campaign file. Choose another name.")
    if os.path.lexists(folder) and not folder.is_dir():
        raise Problem(f"“{folder}” is a file. Choose a folder, or a name for a new one.")
    root = Path(os.path.realpath(folder))
    earlier, outcome = manifest.read(root), FolderOutcome([], [], [], [])
    ours = {(path_key(path), each.digest) for path, each in earlier.items()}
    listed, wanted = dict(earlier), {}
    for path, (data, entry) in files.items():
        there = _digest_at(root, path)
        is_ours = there is None or (path_key(path), there) in ours
        if not (is_ours or there == entry.digest):
            if not (there and may_replace(root / path)):
                outcome.in_the_way.append(path)
                continue
            outcome.replaced.append(path)
        if there != entry.digest:
            wanted[root / path] = data
        if is_ours or path in earlier:
            listed[path] = entry
    stale = [path for path, each in earlier.items() if path not in files and is_outdated(each)]
    if (root / manifest.NAME).is_symlink():
        raise Problem(f"“{root / manifest.NAME}” is a link to somewhere else. Remove it first.")
    wanted[root / manifest.NAME] = manifest.write(listed)
    _write(root, wanted, [root / each for each in empty_folders], step)
    _remove(root, {path: earlier[path] for path in stale}, files, outcome)
    if gone := set(stale) - set(outcome.edited):
        left = {path: each for path, each in listed.items() if path not in gone}
        output_files.write(root / manifest.NAME, manifest.write(left))
    return outcome


def strangers(folder: Path, files: Iterable[str]) -> list[str]:
    """Returns what is in the folder besides those files, and earlier ones for players."""
    earlier = (path for path, each in manifest.read(folder).items() if each.for_players)
    expected = set(map(path_key, (*files, *earlier)))
    try:
        found = folder_listing.of_folder(folder, lambda: None)
    except Problem:
        return ["more files than can be listed"]
    paths = (*(page.path for page in found.pages), *found.pictures, *found.others, *found.refused)
    return [path for path in paths if path_key(path) not in expected]


def _digest_at(root: Path, path: str) -> str | None:
    """Returns None if nothing is there, and "" for what is no plain file inside the folder."""
    place = root / path
    try:
        if not place.is_relative_to(root) or path_key(os.path.realpath(place)) != path_key(
            str(place)
        ):
            return ""
        return digest(file_reading.read(place, limits.JSON_BYTES)) if place.exists() else None
    except (Problem, OSError, ValueError):
        return ""


def _write(
    root: Path, files: Mapping[Path, bytes], empty_folders: list[Path], step: Callable[[], None]
) -> None:
    def stepped() -> Iterator[tuple[Path, bytes]]:
        for each in files.items():
            step()
            yield each

    inner = {*empty_folders, *(path.parent for path in files)}
    every = {each for path in inner for each in (path, *path.parents) if each.is_relative_to(root)}
    made: list[Path] = []
    try:
        for folder in sorted(every):
            try:
                if not folder.is_dir():
                    folder.mkdir()
                    made.append(folder)
            except OSError as error:
                raise Problem(f"“{folder}” could not be made: {error.strerror}.") from error
        output_files.write_all(stepped())
    except Problem:
        for folder in reversed(made):
            with suppress(OSError):
                folder.rmdir()
        raise


def _remove(
    root: Path, stale: Mapping[str, WrittenFile], kept: Iterable[str], outcome: FolderOutcome
) -> None:
    respelt = {path_key(path): root / path for path in kept}
    for path, entry in stale.items():
        place, twin = root / path, respelt.get(path_key(path))
        if (there := _digest_at(root, path)) is None:
            continue
        try:
            if twin and twin.exists() and twin.samefile(place):
                continue  # this drive takes the two spellings for one name
            if there and there == entry.digest:
                output_files.check(place)
                place.unlink()
                outcome.removed.append(path)
            else:
                outcome.edited.append(path)
        except (OSError, Problem):
            outcome.edited.append(path)
        with suppress(OSError):  # at the first folder that has anything left in it
            for folder in place.parents[: path.count("/")] if path in outcome.removed[-1:] else ():
                folder.rmdir()
