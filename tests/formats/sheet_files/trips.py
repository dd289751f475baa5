"""A GM and one player, who pass sheet files to each other."""

from itertools import count

from gamemanager.app.transfer.sheet_files import player_copy, reading, review, sending
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, SHEET
from tests.support import record

CASH = OwnField(id="cash", name="Cash", counter=True)


def with_sheet(who, **fields):
    return SHEET.put(who, replace(SHEET.of(who), **fields))


def with_added(who, name, entry):
    return with_sheet(who, **{name: (*getattr(SHEET.of(who), name), entry)})


def paid(who, amount):
    return own_fields.with_value([CASH], who, CASH, own_fields.value_of(who, CASH) + amount)


def fired(who, rounds):
    gun, *rest = who.inventory
    gun = AMMUNITION.put(gun, replace(AMMUNITION.of(gun), fired=AMMUNITION.of(gun).fired + rounds))
    return replace(who, inventory=(gun, *rest))


class Trips:
    def __init__(self, gm, player, folder, name="Dana Okafor"):
        self.gm, self.player, self.id = gm, player, record(gm, name).id
        self._folders = (folder / f"trip {number}" for number in count())
        gm.commit("Fields", settings={OWN_FIELDS: [CASH]})

    @property
    def gms(self):
        return self.gm.read(self.id)

    @property
    def players(self):
        return self.player.read(self.id)

    def gm_edits(self, change):
        self.gm.commit("Edit", [change(self.gms)])

    def player_edits(self, change):
        self.player.commit("Edit", [change(self.players)])

    def folder(self):
        (folder := next(self._folders)).mkdir()
        return folder

    def gm_sends(self):
        return sending.send(self.gm, [self.id], self.folder())[0]

    def player_opens(self, path=None):
        return player_copy.take(self.player, reading.for_a_player(path or self.gm_sends()))

    def player_sends(self):
        player_copy.write_for_gm(self.player, self.id, path := self.folder() / "back.gmsheet")
        return path

    def gm_opens(self, *paths):
        (found,) = review.of_sheets(self.gm, review.returned_among(paths or [self.player_sends()]))
        return found

    def gm_accepts(self, found, but=()):
        paths = {c.path for c in found.changes if not any(word in c.text for word in but)}
        review.accept(self.gm, [(found, paths & found.safest)])
