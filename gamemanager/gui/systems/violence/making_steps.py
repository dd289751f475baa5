"""Lists the steps of making an agent: the author's seven, then gear and traits."""

from functools import partial

from gamemanager.app.library import record_edits
from gamemanager.app.making.drafts import CharacterDraft
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import dotted
from gamemanager.core.value import replace
from gamemanager.gui.making.common_steps import character_of, gear_summary, on_character
from gamemanager.gui.sheets.character import secret
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.making_plan import MakingPlan, MakingStep
from gamemanager.gui.systems.violence import making_pages as pages
from gamemanager.rulesets.violence import VIOLENCE, making
from gamemanager.rulesets.violence.model.profiles import SHEET
from gamemanager.rulesets.violence.random_agents import AgentRoller


def _skills(who: Character) -> str:
    sheet = SHEET.of(who)
    shooting = "trained shot" if sheet.shooting else ""
    melee = f"{sheet.melee} in melee" if sheet.melee != "none" else ""
    names = ", ".join(each.name for each in sheet.skills)
    return dotted(names, shooting, melee) if names else ""


def _names(who: Character) -> str:
    names = [each.strip() for each in (who.name, *(relative.name for relative in who.family))]
    return dotted(names[0], ", ".join(names[1:])) if names[0] else ""


def plan(context: Context) -> MakingPlan:
    rules = context.rules(VIOLENCE)
    roller = AgentRoller(rules, record_edits.catalogue(context.campaign), context.chance)

    def roll_skills(draft: CharacterDraft) -> CharacterDraft:
        count = pages.wanted_skills(draft) or roller.skill_count()
        rolled = replace(draft, character=making.rolled_skills(roller, draft.character, count))
        return pages.with_wanted_skills(rolled, count)

    def lacks_skills(draft: CharacterDraft) -> bool:
        least = pages.wanted_skills(draft) or making.skill_counts(rules)[0]
        return len(SHEET.of(draft.character).skills) < least

    def name_concerns(draft: CharacterDraft) -> list[str]:
        who = draft.character
        nameless = who.name.strip() and any(not each.name.strip() for each in who.family)
        return ["Some of the family have no name yet."] if nameless else []

    steps = (
        MakingStep(
            "Agency and role",
            "Which federal agency does the agent work for, or did they, and as what? The role "
            "suggests skills and gear in the steps that follow.",
            partial(pages.role_page, roller),
            on_character(lambda who: making.with_training_kept_up(who, roller.role(who), rules)),
            lambda who: dotted(who.agency, who.role),
            house=True,
        ),
        MakingStep(
            "Skills",
            f"An agent has {rules.figures.skills} skills of note, which can be anything. A skill "
            "that applies gives an Advantage: a d6 added to the roll. More skills make an older "
            "agent.",
            partial(pages.skills_page, roller),
            roll_skills,
            _skills,
            lambda draft: making.skill_concerns(draft.character, pages.wanted_skills(draft), rules),
            has_gaps=lacks_skills,
        ),
        MakingStep(
            "Age",
            "Skills take years to learn, so their number sets the agent’s age. Choose any age in "
            "that band. It decides what family they have, and changes no roll.",
            partial(pages.age_page, roller),
            on_character(roller.age),
            lambda who: "" if who.age is None else f"{who.age}, {making.band_for(who, rules).name}",
            lambda draft: making.age_concerns(draft.character, rules),
        ),
        MakingStep(
            "Family",
            "These are the people whom the agent goes home to, and has to lose. Roll on the "
            "table, pick one of its rows, or write your own.",
            partial(pages.family_page, roller),
            on_character(partial(making.rolled_family, roller)),
            lambda who: ", ".join(each.relation or "Relative" for each in who.family),
            house=True,
        ),
        MakingStep(
            "Names",
            "Name the agent and their family. Rolling this step fills in the names that are "
            "missing or, if none is, changes them all.",
            partial(pages.names_page, roller),
            on_character(partial(making.rolled_names, roller)),
            _names,
            name_concerns,
            names=True,
            has_gaps=lambda draft: bool(name_concerns(draft)),
        ),
        MakingStep(
            "GM’s secret",
            "Something hidden about the agent, such as what first drew them in. It stays off "
            "every sheet, card and file that a player gets.",
            lambda draft: secret(character_of(draft)),
            on_character(roller.secret),
            lambda who: "Written, and hidden" if who.secret.strip() else "",
            left_to_gm="One more step is secret. Your GM will work it out with you.",
            house=True,
        ),
        MakingStep(
            "Everyday carry",
            "The small things that the agent always has on them. They have no figures, but the "
            "right one at the right moment may earn an Advantage.",
            partial(pages.carry_page, roller),
            on_character(roller.carry),
            lambda who: ", ".join(who.carry),
            house=True,
        ),
        MakingStep(
            "Gear",
            "Weapons, armour and tools. Armour makes a bullet less likely to put the agent Down. "
            "Take what the role is issued with, and agree anything else with the GM.",
            partial(pages.gear_page, context, roller),
            on_character(roller.gear),
            gear_summary,
            house=True,
        ),
        MakingStep(
            "Traits",
            "Traits are optional, and one or two are plenty. Each can give an Advantage when it "
            "helps, or a Disadvantage when it gets in the way.",
            partial(pages.traits_page, roller),
            on_character(roller.traits),
            lambda who: ", ".join(SHEET.of(who).traits),
            house=True,
        ),
    )
    return MakingPlan(steps)
