"""Builds the page of each step of making an agent."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gamemanager.app.making.drafts import CharacterDraft
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Character, Item, Relative
from gamemanager.core.text import dotted, fold, signed
from gamemanager.core.value import drop_at, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.making.common_steps import (
    age_field,
    catalogue_button,
    character_of,
    prompted_field,
    suggestion_chips,
)
from gamemanager.gui.shell.context import Context
from gamemanager.gui.systems.violence import gear
from gamemanager.gui.widgets.basics import Button, hint, label, paragraph, remover, restyle
from gamemanager.gui.widgets.inputs.choices import Chips, segments, toggle
from gamemanager.gui.widgets.inputs.fields import ENTER
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import (
    STRETCH,
    ColumnLayout,
    Rebuilt,
    card,
    column,
    flow,
    labelled,
    row,
    section,
)
from gamemanager.gui.widgets.lists.listing import Listing, ListingView
from gamemanager.rulesets.violence import VIOLENCE, making, random_agents
from gamemanager.rulesets.violence.model.profiles import SHEET, Skill, ViolenceSheet
from gamemanager.rulesets.violence.model.rules import Role, ViolenceRules
from gamemanager.rulesets.violence.random_agents import AgentRoller

SKILL_COUNT = "skill_count"  # among a draft's picks
MOST_IDEAS = 24  # that are shown as chips; typing finds the rest


def wanted_skills(draft: CharacterDraft) -> int | None:
    text = draft.picks.get(SKILL_COUNT, "")
    return int(text) if text.isdecimal() else None


def with_wanted_skills(draft: CharacterDraft, count: int | None) -> CharacterDraft:
    return replace(draft, picks=draft.picks | {SKILL_COUNT: str(count or "")})


def _training_follows(draft: Bound[CharacterDraft], rules: ViolenceRules) -> Bound[Character]:
    kept_up = partial(making.with_training_kept_up, rules=rules)
    return character_of(draft).via(lambda who: who, kept_up)


class _RoleSearch(LineEdit):
    """Passes the arrows to the list. Enter takes the first role found, unless one is chosen."""

    def __init__(self, listed: ListingView[Role]) -> None:
        super().__init__("Search the roles", placeholder="Search by agency, role or skill")
        self._listed = listed

    def keyPressEvent(self, event: QKeyEvent) -> None:
        listed, is_arrow = self._listed, event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        if not listed.chosen() and (is_arrow or (event.key() in ENTER and self.text().strip())):
            listed.setCurrentIndex(listed.listings.index(0))
        elif is_arrow:
            listed.keyPressEvent(event)
        if not is_arrow:
            super().keyPressEvent(event)


def role_page(roller: AgentRoller, draft: Bound[CharacterDraft]) -> QWidget:
    who, roles = _training_follows(draft, roller.rules), roller.rules.roles

    def describe(role: Role) -> Listing:
        return Listing(dotted(role.agency, role.title), ", ".join(role.skills))

    def show(_: object = None) -> None:
        words, now = fold(search.text()).split(), who.value
        found = [r for r in roles if all(w in fold(" ".join(describe(r)[:2])) for w in words)]
        own = [n for n, r in enumerate(found) if (r.agency, r.title) == (now.agency, now.role)]
        listed.show_items(found, own[:1])
        if own:
            listed.reveal(own[0])

    def pick() -> None:
        for role in listed.chosen():
            who.set(replace(who.value, agency=role.agency, role=role.title))

    listed = ListingView("Roles", describe)
    search = _RoleSearch(listed)
    listed.when_empty = "No role has that. Type your own below."
    listed.setMinimumHeight(listed.verticalHeader().defaultSectionSize() * 3)
    listed.picked.connect(pick)
    search.textChanged.connect(show)
    who.derived(lambda now: (now.agency, now.role)).watch(show)
    own = row(
        section("Agency", prompted_field(who.part(lambda v: v.agency), "Agency", "Or your own")),
        section("Role", prompted_field(who.part(lambda v: v.role), "Role", "Or your own")),
        gap=12,
    )
    page = column(search, (restyle(row(listed, pad=(4, 4, 4, 4)), look="card"), 1), own)
    page.setProperty("fills", True)
    return page


def _skills_named(old: tuple[Skill, ...], names: tuple[str, ...]) -> tuple[Skill, ...]:
    known = {each.name: each for each in old}
    return tuple(known.get(name, Skill(name)) for name in names)


def skills_page(roller: AgentRoller, draft: Bound[CharacterDraft]) -> QWidget:
    rules, who = roller.rules, _training_follows(draft, roller.rules)
    role, wanted = (
        random_agents.role_of(who.value, rules),
        draft.via(wanted_skills, with_wanted_skills),
    )
    skills = who.profile(SHEET).part(lambda v: v.skills)
    names = skills.via(lambda now: tuple(each.name for each in now), _skills_named)
    counts: dict[int | None, str] = {n: str(n) for n in making.skill_counts(rules)}
    roll = Button(f"Roll {rules.figures.skills}", lambda: wanted.set(roller.skill_count()))
    known = sorted({*rules.skills, *(skill for each in rules.roles for skill in each.skills)})
    return column(
        section("How many", row(roll, label("or choose", "muted"), (segments(wanted, counts), 1))),
        _suggested("Suggested by the role", names, role.skills),
        section(
            "The agent’s skills",
            Chips(names, "a skill", lambda: known, prompt="+ Any other skill"),
        ),
        _training(character_of(draft), rules),
        gap=16,
    )


def _suggested(title: str, chosen: Bound[tuple[str, ...]], some: tuple[str, ...]) -> QWidget | None:
    return section(title, suggestion_chips(chosen, some)) if some else None


def _training(who: Bound[Character], rules: ViolenceRules) -> QWidget:
    def levelled(_: ViolenceSheet, new: ViolenceSheet) -> ViolenceSheet:
        return replace(new, effectiveness=random_agents.effectiveness_of(new, rules))

    sheet = who.profile(SHEET).via(lambda now: now, levelled)
    levels = {
        level: f"{level.title()} {signed(bonus)}" if bonus else level.title()
        for level, bonus in rules.figures.training.items()
    }
    shooting = segments(sheet.part(lambda v: v.shooting), {False: "None", True: "Trained"})
    return section(
        "Training",
        labelled("Shooting", (shooting, 1)),
        labelled("Melee", (segments(sheet.part(lambda v: v.melee), levels), 1)),
        hint(
            "A trained shot has an Advantage, and melee training adds to the d12. Both follow "
            "the role and the skills until you choose otherwise."
        ),
    )


def age_page(roller: AgentRoller, draft: Bound[CharacterDraft]) -> QWidget:
    rules, who = roller.rules, character_of(draft)
    count, bands = len(SHEET.of(who.value).skills), rules.figures.ages
    own = random_agents.band_by_skills(count, rules)
    cards = []
    for band, older in zip(bands, (*bands[1:], None), strict=True):
        skills = f"{band.skills} to {older.skills - 1}" if older else f"{band.skills} or more"
        is_own = bool(count) and band == own
        told = column(
            label(band.name, "strong"),
            hint(f"{skills} skills. Aged {making.years(band, rules)}."),
            gap=0,
        )
        mark = label(f"✓ This agent has {count}", "strong", "good") if is_own else None
        cards.append(card((told, 1), mark, pad=(12, 8, 12, 8)))
    return column(section("Age", age_field(who)), column(*cards), gap=16)


def family_page(roller: AgentRoller, draft: Bound[CharacterDraft]) -> QWidget:
    rules, who = roller.rules, character_of(draft)
    band, family = making.band_for(who.value, rules), who.part(lambda v: v.family)
    relations = who.via(lambda now: tuple(r.relation for r in now.family), making.with_relations)
    rows = (random_agents.relations_in(each, band, rules) for each in rules.family)
    offered = {each: ", ".join(each) or "Nobody" for each in rows}

    def relative(now: Bound[tuple[Relative, ...]], index: int) -> QWidget:
        relation = now.at(index).part(lambda v: v.relation)
        return row(
            (prompted_field(relation, "Relation", "Such as Aunt"), 1),
            remover("this relative", partial(now.edit, partial(drop_at, index=index))),
        )

    add = Button("Add a relative", lambda: family.set((*family.value, Relative("", ""))))
    return column(
        section(f"The Family Table, for {band.name} agents", segments(relations, offered, "chip")),
        section("The agent’s family", _each_relative(family, relative), row(add, STRETCH)),
        gap=16,
    )


def _each_relative(
    family: Bound[tuple[Relative, ...]],
    build: Callable[[Bound[tuple[Relative, ...]], int], QWidget],
) -> QWidget:
    def rows(now: Bound[tuple[Relative, ...]]) -> QWidget:
        found = [build(now, index) for index in range(len(now.value))]
        return column(*found) if found else paragraph("Nobody so far.", "muted")

    return Rebuilt(family, rows, len)


def names_page(roller: AgentRoller, draft: Bound[CharacterDraft]) -> QWidget:
    who = character_of(draft)

    def line(name: Bound[str], whose: str, roll: Callable[[], str]) -> QWidget:
        button = Button("Roll", lambda: name.set(roll()))
        button.setAccessibleName(f"Roll {whose}")
        return row((prompted_field(name, whose, "Type or roll one"), 1), button)

    def relative(now: Bound[tuple[Relative, ...]], index: int) -> QWidget:
        def roll() -> str:
            return roller.family_names(who.value).family[index].name

        relation = now.value[index].relation or "Relative"
        name = line(now.at(index).part(lambda v: v.name), f"{relation}’s name", roll)
        return labelled(relation, (name, 1), width=16)

    own = line(who.part(lambda v: v.name), "Name", lambda: roller.name(who.value).name)
    family = Rebuilt(
        who.part(lambda v: v.family),
        lambda now: _each_relative(now, relative),
        lambda now: [each.relation for each in now],
    )
    return column(section("The agent", own), section("Their family", family), gap=16)


def carry_page(roller: AgentRoller, draft: Bound[CharacterDraft]) -> QWidget:
    rules, who = roller.rules, character_of(draft)
    carry = who.part(lambda v: v.carry)
    return column(
        _suggested("Suggested by the role", carry, random_agents.role_of(who.value, rules).carry),
        _suggested("Other ideas", carry, rules.carry[:MOST_IDEAS]),
        section("In their pockets", Chips(carry, "everyday carry", lambda: rules.carry)),
        gap=16,
    )


def gear_page(context: Context, roller: AgentRoller, draft: Bound[CharacterDraft]) -> QWidget:
    who = character_of(draft)

    def offer(item: Item) -> QWidget:
        def put(now: Character, is_taken: bool) -> Character:
            rest = tuple(copy for copy in now.inventory if copy.item.id != item.id)
            return inventory.give(now, item) if is_taken else replace(now, inventory=rest)

        has = who.via(lambda now: any(copy.item.id == item.id for copy in now.inventory), put)
        return toggle(has, item.title)

    issued = map(roller.catalogue, random_agents.role_of(who.value, roller.rules).gear)
    chips = [offer(item) for item in {each.id: each for each in issued if each}.values()]
    return ColumnLayout(
        [
            section("Issued with the role", flow(*chips, gap=4)) if chips else None,
            catalogue_button(context, VIOLENCE, who),
        ],
        [gear.carried(context, who)],
    )


def traits_page(roller: AgentRoller, draft: Bound[CharacterDraft]) -> QWidget:
    traits = character_of(draft).profile(SHEET).part(lambda v: v.traits)
    return column(
        _suggested("Ideas", traits, roller.rules.traits[:MOST_IDEAS]),
        section("The agent’s traits", Chips(traits, "a trait", lambda: roller.rules.traits)),
        gap=16,
    )
