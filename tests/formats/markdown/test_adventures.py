"""A folder of pages goes to another GM with all that it needs, as yet unplayed."""

from msgspec.structs import replace

from gamemanager.app.library import roster
from gamemanager.app.notebook import clues, links, pages
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import (
    Carried,
    Character,
    Encounter,
    Item,
    Page,
    ProgressClock,
    RandomTable,
)
from tests.formats.markdown.vaults import picture
from tests.formats.transfer import bring, send, statuses

TEXT = """- [ ] The key ![[key.png]]

[[Voll]] ![[Raid]] ![[Finds]] [[Dawn]] [[Town]]

```encounter
creatures:
 - 2: Eel
```
"""


def test_an_adventure_arrives_whole_unplayed_and_with_its_own_links(example, fresh, tmp_path):
    hook = Item(name="Boathook", kind="weapon")
    voll = Character(id="f" * 32, name="Voll", kind="npc", inventory=(Carried(item=hook),))
    rat, eel, crab = (Character(name=name, kind="monster") for name in ("Rat 9", "Eel", "Crab"))
    raid = roster.add(roster.with_party(example, Encounter(name="Raid", ruleset="violence")), rat)
    finds = RandomTable(name="Finds", rows=(RandomRow(text="[[Crab]]", drawn=True),))
    dawn, town = ProgressClock(name="Dawn", filled=3), Page(name="Town", folder="World")
    page = Page(name="Pier", folder="Case", notes=TEXT, shown=True)
    page, _ = pages.with_picture(page, "key.png", picture("red"))
    made = [hook, voll, rat, eel, crab, raid, finds, dawn, town, page]
    example.commit("Add", [*made, Page(name="Unlinked")], pictures=[picture("red")])
    clues.tick(example, clues.clues_of(page)[0])
    file = send(example, tmp_path / "Case.json", "Pier", format="adventure")

    other = fresh()
    other.commit("Add", [replace(voll, id="0" * 32), Page(name="Town", folder="Mine")])
    plan = bring(other, file)
    assert set(statuses(plan)) == {each.name for each in made}
    assert [title for title, status in statuses(plan).items() if status != "new"] == ["Voll"]
    got = other.read(page.id)
    linked = [each.id for each in links.linked_from(other, got)]
    assert linked == [each.id for each in (voll, raid, finds, dawn, town)]
    assert [(c.found, c.when) for c in clues.clues_of(got)] == [(False, None)]
    assert (got.shown, other.picture(got.attached("key.png"))) == (False, picture("red"))
    assert other.read(raid.id).references() == (rat.id,)
    assert (other.read(dawn.id).filled, other.read(finds.id).rows[0].drawn) == (0, False)
    assert {*statuses(bring(other, file)).values()} == {"same"}
    assert clues.clues_of(example.read(page.id))[0].found
