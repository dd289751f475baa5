"""Reclaims the room taken by pictures that nothing refers to, not even undo."""

from contextlib import suppress

from gamemanager.core.errors import Problem
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.stores.unused_pictures import unused_pictures


def reclaim_pictures(file: CampaignFile) -> int:
    """Deletes the unused pictures as a window closes, and returns how many there were.

    SQLite uses their room for whatever is stored next. A file in any trouble is left alone.
    """

    def delete() -> int:
        # They are looked for again, now that no other window can write.
        unused = set() if file.trouble else unused_pictures(file.connection)
        file.records.delete_pictures(unused)
        return len(unused)

    with suppress(Problem):
        with file.reading():
            is_worth_it = not file.trouble and bool(unused_pictures(file.connection))
        if is_worth_it:
            return file.write(delete, is_edit=False)
    return 0
