import base64
import zlib

import pypdf
import pytest

from gamemanager.app.transfer.sheet_files import review
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField
from gamemanager.core.records.record_types import Carried, HistoryEntry, Item
from gamemanager.core.time.game_time import DAY, HOUR
from gamemanager.core.value import replace
from gamemanager.formats.pdf_form.form_contents import HIDDEN_LABEL
from gamemanager.rulesets.nights.model import sheet as nights
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, GEAR, SHEET, Experience, Injury
from tests.formats.pdf_form.pdfium_player import fields, ticks
from tests.formats.sheet_files.trips import CASH, paid, with_sheet
from tests.support import record

NOTE = "Señora Müller’s café\r— снова Встреча в полночь, 100%% sure"


def carrying(post, name, count=1):
    copy = Carried(item=record(post.gm, name), count=count)
    post.edit(lambda who: replace(who, inventory=(copy,)))
    return copy


def test_a_violence_sheet_filled_on_a_phone_comes_back_whole(post):
    gun, had = post.dana.inventory[0], (Experience("Колодец", True), Experience("Ran"))
    post.edit(lambda who: with_sheet(who, experiences=had, injuries=()))
    answers = {
        **ticks("Injuries", 5, 1, 2),
        **ticks(f"{gun.item.name}: rounds fired", GEAR.of(gun.item).capacity, 1, 2, 3),
        f"{gun.item.name}: spare rounds": "12",
        "New Injury 1: Name": "Пуля в бедре",
        "New Injury 1: Heals": "in 3 weeks",
        "Critically Injured": True,
        "Experience 2": "Fled the café",
        "Experience 3": "Saw it",
        "Experience 3 was dictated by the GM, and is locked": True,
        "New weapon 1": "knife",
        "New gear 1": "Верёвка x2, 50 ft of string",
        "Cash": "1,250",
        "Played by": "Zoë",
        "New notes": NOTE,
    }
    assert not post.take(post.fill(post.send(paper="phone"), answers)).remarks
    dana, own = post.dana, SHEET.of(post.dana)
    assert [(e.name, e.heals_in) for e in own.injuries] == [
        ("Пуля в бедре", 21 * DAY),
        ("Injury", 14 * DAY),
    ]
    assert own.experiences == (had[0], Experience("Fled the café"), Experience("Saw it", True))
    ammunition = AMMUNITION.of(dana.inventory[0])
    assert (ammunition.fired, ammunition.spare, own.dying) == (3, 12, True)
    new = [(copy.item.name, copy.count) for copy in dana.inventory[-3:]]
    assert new == [("Knife", 1), ("Верёвка", 2), ("50 ft of string", 1)]
    assert dana.inventory[-3].item.profiles == record(post.gm, "Knife").profiles
    assert (post.cash, dana.played_by) == (1250, "Zoë")
    assert dana.notes.endswith("Señora Müller’s café\n— снова Встреча в полночь, 100% % sure")


def test_rubbing_out_ticks_heals_and_treats(post):
    hurt = (Injury("Slow", heals_in=9 * DAY), Injury("Quick", heals_in=DAY))
    post.edit(lambda who: with_sheet(who, injuries=hurt, dying=True))
    post.take(post.fill(post.send(), {**ticks("Injuries", 5, 2), "Critically Injured": True}))
    assert (SHEET.of(post.dana).injuries, SHEET.of(post.dana).dying) == (hurt[:1], False)


def test_a_nights_sheet_brings_stress_and_wounds_that_take_effect(post):
    post.edit(lambda who: nights.SHEET.put(who, nights.NightsSheet(fortitude=4)))
    grenade = carrying(post, "Frag grenade", 3).item.name
    rules = post.gm.rulebook.rules(post.gm.rulebook.ruleset("nights"))
    fatal = next(each for each in rules.criticals if each.kills)
    answers = {
        **ticks("Stress taken", 6, 1, 2, 3, 4),
        **ticks("Shock taken", 6, 2),
        **ticks(f"{grenade}: number used", 3, 1),
        "New wound 1: Name": fatal.name.upper(),
        "New wound 1: Kills in": "2 hours",
        "New wound 1: Heals in": "Never",
        "New wound 2: Name": "Ожог",
    }
    found = post.take(post.fill(post.send("nights"), answers))
    own = nights.SHEET.of(post.dana)
    assert (own.resilience, own.fortitude, post.dana.inventory[0].count) == (2, 5, 2)
    first, second = own.hurts
    assert (first.wound, first.critical) == (fatal, True)
    assert (first.dies_in, first.heals_in, second.name) == (2 * HOUR, None, "Ожог")
    assert found.remarks == ("“Ожог” is in neither table, so it changes no dice.",)


def test_an_infinitas_sheet_says_that_points_are_not_kept(post):
    sent = post.send("infinitas")
    point = next(label for label in fields(sent) if label.startswith("Points lost"))
    found = post.take(post.fill(sent, {point: True, "New weapon 2": "Épée", "Cash": "-30"}))
    assert (post.dana.inventory[-1].item.name, post.cash) == ("Épée", 70)
    assert "is not kept between fights" in found.remarks[0]


@pytest.mark.parametrize("rules", ["violence", "nights", "infinitas"])
def test_an_untouched_sheet_changes_nothing_whatever_the_gm_has_done(post, rules):
    post.edit(lambda who: with_sheet(paid(who, -1400), experiences=(Experience("Ré  né"),)))
    sent = post.send(rules, "phone")
    post.edit(lambda who: with_sheet(replace(paid(who, 7), inventory=()), experiences=()))
    before = post.dana, post.gm.undoable()
    for path in (sent, post.fill(sent, {})):
        found = post.take(path)
        assert (found.changes, found.remarks) == ((), ("Nothing has been filled in on this PDF.",))
    assert (post.dana, post.gm.undoable()) == before


def test_nonsense_is_named_and_kept_and_moves_no_figure(post):
    first = post.fill(post.send(), {"Cash": "80"})
    post.take(first)
    answers = {"Cash": "много", "New Injury 1: Name": "Cut", "New Injury 1: Heals": "soon"}
    found = post.take(second := post.fill(first, answers | {"New gear 1": "???"}))
    named = [each.split("”")[0] for each in found.remarks]
    assert named == [f"The box “{n}" for n in ("Cash", "New gear 1", "New Injury 1: Heals")]
    assert post.cash == 80 and SHEET.of(post.dana).injuries[-1].heals_in == 14 * DAY
    assert post.dana.notes.endswith("Cash: много\nNew gear 1: ???\nNew Injury 1: Heals: soon")
    assert not post.take(post.fill(second, {"Cash": "75"})).remarks
    assert post.cash == 75 and "много" not in post.dana.notes


def test_a_locked_experience_is_not_quietly_erased(post):
    post.edit(lambda who: with_sheet(who, experiences=(Experience("Well", True),)))
    sent = post.send()
    assert "Experience 1" not in fields(sent)
    lock = "Experience 2 was dictated by the GM, and is locked"
    post.take(first := post.fill(sent, {"Experience 2": "Fire", lock: True}))
    found = post.take(post.fill(first, {"Experience 2": "", lock: True, "New notes": "Hello"}))
    assert [c.text for c in found.changes if c.is_locked] == ["erased the locked experience “Fire”"]
    assert [each.text for each in SHEET.of(post.dana).experiences] == ["Well", "Fire"]


def test_one_pdf_may_hold_several_sheets_and_an_npcs_notes_go_to_its_history(post):
    npc = replace(record(post.gm, "Ilya Brandt"), kind="npc")
    post.gm.commit("Edit", [npc])
    filled = post.fill(post.send(people=[npc, post.dana]), {"New notes": "Owes me"})
    reviews = review.of_sheets(post.gm, review.returned_among([filled]))
    assert [len(each.edit_ids) for each in reviews] == [0, 1]
    review.accept(post.gm, [(each, each.safest) for each in reviews])
    assert post.gm.read(npc.id).history[-1].text == "The player wrote: Owes me"


def test_there_is_no_script_and_no_secret_even_in_the_hidden_field(post):
    doom = OwnField(id="doom", name="Z~doom", gm_only=True)
    post.gm.commit("Fields", settings={OWN_FIELDS: [CASH, doom]})
    ring = Carried(item=Item(name="Ring", kind="gear", notes="Plain %%Z~cursed%%"))
    secrets = {"secret": "Z~spy", "tags": ("Z~tag",), "history": (HistoryEntry(0, "Z~past"),)}
    post.edit(lambda who: replace(who, notes="Open %%Z~hid%%", inventory=(ring,), **secrets))
    post.edit(lambda who: own_fields.with_value([CASH, doom], who, doom, "Z~soon"))
    reader = pypdf.PdfReader(sent := post.send())
    labels = fields(sent)
    hidden = zlib.decompress(base64.b64decode(labels.pop(HIDDEN_LABEL).split(":")[-1])).decode()
    objects = " ".join(repr(reader.get_object(n)) for n in range(1, reader.trailer["/Size"]))
    everything = hidden + objects + "".join(page.extract_text() for page in reader.pages)
    assert "Plain" in hidden and "New notes" in objects and "Z~" not in everything
    assert not any(f"'/{key}'" in objects for key in ("JS", "JavaScript", "AA", "A", "OpenAction"))
    assert len(labels) == len(reader.get_fields()) - 1
    assert all(label[0].isupper() and "/" not in label for label in labels)
