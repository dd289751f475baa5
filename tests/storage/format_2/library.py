"""Fills a campaign with every kind of record and every setting, and passes sheets both ways."""

from contextlib import closing

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.gear_periods import GEAR_PERIODS
from gamemanager.app.campaign.rulebook import HIDDEN
from gamemanager.app.journal.free_rolls import roll_or_note
from gamemanager.app.library import absences, party, roster
from gamemanager.app.notebook import pages
from gamemanager.app.player import arrivals
from gamemanager.app.printouts import printed_marks, record_cards
from gamemanager.app.rehearsal import remembered
from gamemanager.app.transfer.sheet_files import reading, sending
from gamemanager.core.combat.tactics import Orders
from gamemanager.core.records import inventory, own_fields
from gamemanager.core.records.goals import Goal, GoalSet, TaskCheck
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField
from gamemanager.core.records.record_types import ClueDate, Encounter, Page, RosterEntry
from gamemanager.core.time.game_calendar import Calendar, Month
from gamemanager.core.value import replace
from gamemanager.rulesets import RULESETS
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model.rules import Talent
from gamemanager.rulesets.violence import VIOLENCE
from tests.app.builders import house_rule
from tests.app.library.test_game_setup import TINY_PNG
from tests.formats.sheet_files.trips import CASH, Trips, fired, paid
from tests.rulesets.nights.test_random_fights import somebody
from tests.rulesets.random_specials import OMENS, with_specials
from tests.support import record

DANA = "Dana Okafor"
DOOM = OwnField(id="doom", name="Doom", gm_only=True)


def add_records(campaign, chance):
    """Adds to the example whatever it lacks, and returns an encounter for each rule system."""
    letter = Page(
        name="Zoë’s letter",
        notes="Meet me at [[Omens]] in 日本語. %%She lies.%%\n\n- [x] The postmark\n",
        folder="Places/Docks",
        template="handout",
        aliases=("The letter",),
        found=(ClueDate("The postmark", 500),),
        shown=True,
    )
    letter, file = pages.with_picture(letter, "Seal.png", TINY_PNG)
    dana = own_fields.with_value([CASH, DOOM], record(campaign, DANA), DOOM, "Drowning")
    portrait = letter.attached(file)
    dana = replace(paid(dana, 40), played_by="Zoë", portrait=portrait, markdown=True)
    cast = [with_specials(somebody(chance, name), chance) for name in ("Asha", "Bem", "Cyr")]
    for name in ("Carbine", "Frag grenade"):
        cast = [inventory.give(who, record(campaign, name)) for who in cast]
    hound = record(campaign, "Black Hound")
    entries = (
        *(RosterEntry(record=who.id, side=roster.SIDES[0]) for who in (dana, cast[0])),
        *(RosterEntry(record=who.id, side=roster.SIDES[1]) for who in cast[1:]),
        RosterEntry(record=hound.id, side=roster.SIDES[1], count=2, seen_as="a wet figure"),
    )
    task = Goal(id="task", kind="task", text="Open the door", checks={"violence": TaskCheck("", 9)})
    goals = GoalSet(side=roster.SIDES[0], goals=(task,))
    encounters = [
        Encounter(name=f"Brawl in {each.name}", ruleset=each.key, roster=entries, goals=goals)
        for each in RULESETS
    ]
    encounters[0] = replace(encounters[0], variant=VIOLENCE.variants[0][0])
    letter = replace(letter, notes=f"{letter.notes}\n![[{file}]]\n")
    put = [letter, dana, OMENS.table, *cast, *encounters]
    campaign.commit("Prepare", put, settings={OWN_FIELDS: [CASH, DOOM]}, pictures=[TINY_PNG])
    campaign.commit("Trash", [replace(record(campaign, "Mi-Go"), trashed=True)])
    roll_or_note(campaign, "3d6", chance)
    return encounters


def add_settings(campaign, encounter):
    dana, hound = record(campaign, DANA), record(campaign, "Black Hound")
    house_rule(campaign, VIOLENCE, down_on=9, secrets=("Owes the sea a life.",))
    talents = (*campaign.rulebook.rules(NIGHTS).talents, Talent("Sea legs", "Never seasick."))
    house_rule(campaign, NIGHTS, talents=talents)
    months, weekdays = (Month("Frost", 30), Month("Thaw", 31)), ("Sun", "Moon")
    calendar = Calendar(style="own", months=months, weekdays=weekdays)
    campaign_time.set_calendar(campaign, calendar, "3 Thaw 1492 21:00")
    pages.add_folder(campaign, "Empty")
    party.use_rules(campaign, "nights")
    away = absences.Absence(hound.name, hound.id, encounter.id, encounter.name, 10**6)
    settings = {
        absences.AWAY: [away],
        HIDDEN: ["infinitas"],
        GEAR_PERIODS: [campaign.built_ins.gear_guide.periods[0].key],
        party.PARTY: [dana.id, record(campaign, "Ilya Brandt").id],
    }
    campaign.commit("Set up", settings=settings)
    sending.allow_gear(campaign, {record(campaign, "Knife").id: False})
    printed_marks.mark_printed(campaign, [(dana.id, record_cards.card(campaign, VIOLENCE, dana))])
    remembered.keep_orders(campaign, encounter, {roster.SIDES[0]: Orders(level="careful")})


def add_verdict(campaign, encounter):
    basis = remembered.basis(campaign, encounter)
    verdict = remembered.SavedVerdict(sentence="A toss-up.", brief="50%", fights=100, basis=basis)
    remembered.keep_verdict(campaign, encounter, verdict)


def pass_sheets(opener, campaign, folder):
    """Returns the GM's last sheet, an answer that awaits review, and the player's own file."""
    dana = record(campaign, DANA).id
    (first,) = sending.send(campaign, [dana], folder)
    with closing(arrivals.take_first(opener, reading.for_a_player(first))[0]) as player:
        trips = Trips(campaign, player, folder)
        campaign.undo()  # which gives back the fields that Trips has replaced
        trips.player_edits(lambda who: paid(fired(who, 3), 900))
        trips.gm_accepts(trips.gm_opens(), but=["Cash"])
        trips.player_opens(for_player := trips.gm_sends())
        trips.player_edits(lambda who: replace(paid(who, -15), role="Diver"))
        return for_player, trips.player_sends(), player.file.path
