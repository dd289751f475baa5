"""Helps with an agent who is made a step at a time, partly by choice and partly by the dice."""

from gamemanager.core import dice
from gamemanager.core.records.record_types import Character, Relative
from gamemanager.core.text import counted, fold
from gamemanager.core.value import replace
from gamemanager.rulesets.violence import random_agents
from gamemanager.rulesets.violence.model.profiles import SHEET
from gamemanager.rulesets.violence.model.rules import AgeBand, ViolenceRules
from gamemanager.rulesets.violence.random_agents import AgentRoller


def skill_counts(rules: ViolenceRules) -> range:
    rolled = dice.parse(rules.figures.skills)
    return range(rolled.lowest, rolled.highest + 1)


def band_for(agent: Character, rules: ViolenceRules) -> AgeBand:
    """Returns the band of the agent's age or, until they have one, that of their skills."""
    if agent.age is None:
        return random_agents.band_by_skills(len(SHEET.of(agent).skills), rules)
    return random_agents.band_by_age(agent.age, rules)


def with_training_kept_up(before: Character, after: Character, rules: ViolenceRules) -> Character:
    """Lets each kind of training follow the role and skills, unless it was chosen against them."""
    was, now = (SHEET.of(random_agents.with_implied_training(c, rules)) for c in (before, after))
    sheet = SHEET.of(after)
    sheet = replace(
        sheet,
        shooting=now.shooting if sheet.shooting == was.shooting else sheet.shooting,
        melee=now.melee if sheet.melee == was.melee else sheet.melee,
    )
    level = random_agents.effectiveness_of(sheet, rules)
    return SHEET.put(after, replace(sheet, effectiveness=level))


def skill_concerns(agent: Character, wanted: int | None, rules: ViolenceRules) -> list[str]:
    """Compares the skills with the number that was rolled or, with none, with the dice's range."""
    count, counts = len(SHEET.of(agent).skills), skill_counts(rules)
    least, most = (counts[0], counts[-1]) if wanted is None else (wanted, wanted)
    if count < least:
        return [f"Choose {counted(least - count, 'more skill')}."]
    return [f"That is {counted(count - most, 'skill')} too many."] if count > most else []


def rolled_skills(roller: AgentRoller, agent: Character, count: int) -> Character:
    """Makes up the number with rolled skills or, if it is made up already, rolls them all."""
    sheet, rolled = SHEET.of(agent), SHEET.of(roller.so_many_skills(agent, count)).skills
    kept = sheet.skills if len(sheet.skills) < count else ()
    known = {fold(each.name) for each in kept}
    skills = (*kept, *(each for each in rolled if fold(each.name) not in known))[:count]
    return with_training_kept_up(
        agent, SHEET.put(agent, replace(sheet, skills=skills)), roller.rules
    )


def age_concerns(agent: Character, rules: ViolenceRules) -> list[str]:
    count = len(SHEET.of(agent).skills)
    band = random_agents.band_by_skills(count, rules)
    if agent.age is None or not count:
        return []
    if agent.age >= band.youngest and band == band_for(agent, rules):
        return []
    return [f"An agent with {counted(count, 'skill')} is {band.name}: {years(band, rules)}."]


def years(band: AgeBand, rules: ViolenceRules) -> str:
    is_last = band == rules.figures.ages[-1]
    return f"{band.youngest} or over" if is_last else f"{band.youngest} to {band.oldest}"


def with_relations(agent: Character, relations: tuple[str, ...]) -> Character:
    """Replaces the family. Anyone who is still in it keeps their name."""
    old, family = list(agent.family), []
    for relation in relations:
        same = next((each for each in old if each.relation == relation), None)
        if same:
            old.remove(same)
        family.append(same or Relative(relation, ""))
    return replace(agent, family=tuple(family))


def rolled_family(roller: AgentRoller, agent: Character) -> Character:
    aged = replace(agent, age=band_for(agent, roller.rules).youngest)
    return with_relations(agent, tuple(each.relation for each in roller.relatives(aged).family))


def rolled_names(roller: AgentRoller, agent: Character) -> Character:
    """Rolls the names that are missing or, if none is, all of them."""
    if agent.name.strip() and all(each.name.strip() for each in agent.family):
        return roller.family_names(roller.name(agent))
    agent = agent if agent.name.strip() else roller.name(agent)
    pairs = zip(agent.family, roller.family_names(agent).family, strict=True)
    return replace(agent, family=tuple(own if own.name.strip() else new for own, new in pairs))
