"""Rolls an agent, whole or a part at a time. The GM may have emptied any of the lists."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

from gamemanager.core import dice, roll_ranges
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Character, Relative
from gamemanager.core.ruleset import Catalogue
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.profiles import SHEET, Skill, ViolenceSheet
from gamemanager.rulesets.violence.model.rules import AgeBand, FamilyRow, Role, ViolenceRules


def band_by_skills(count: int, rules: ViolenceRules) -> AgeBand:
    bands = rules.figures.ages
    return next((band for band in reversed(bands) if count >= band.skills), bands[0])


def band_by_age(age: int, rules: ViolenceRules) -> AgeBand:
    bands = rules.figures.ages
    return next((band for band in bands if age <= band.oldest), bands[-1])


def role_of(agent: Character, rules: ViolenceRules) -> Role:
    """Returns the agent's row of the roles, or else another of their agency's, or a blank one."""
    same_agency = [role for role in rules.roles if role.agency == agent.agency]
    same_title = [role for role in same_agency or rules.roles if role.title == agent.role]
    return (same_title or same_agency or [Role()])[0]


def relations_in(row: FamilyRow, band: AgeBand, rules: ViolenceRules) -> tuple[str, ...]:
    return (row.young, row.mature, row.old)[rules.figures.ages.index(band)]


def effectiveness_of(sheet: ViolenceSheet, rules: ViolenceRules) -> int:
    """Returns the Pseudohistorical level that suits a sheet's training."""
    return rules.figures.training[sheet.melee] or int(sheet.shooting)


def with_implied_training(agent: Character, rules: ViolenceRules) -> Character:
    """Gives the agent the training that their role and skills imply, and no other."""
    role, sheet = role_of(agent, rules), SHEET.of(agent)
    names = {skill.name for skill in sheet.skills}
    fights = not names.isdisjoint(rules.melee_skills)
    sheet = replace(
        sheet,
        shooting=role.shooting or not names.isdisjoint(rules.shooting_skills),
        melee="trained" if fights and role.melee == "none" else role.melee,
    )
    return SHEET.put(agent, replace(sheet, effectiveness=effectiveness_of(sheet, rules)))


@dataclass(frozen=True)
class AgentRoller:
    rules: ViolenceRules
    catalogue: Catalogue
    chance: Random

    def name(self, agent: Character) -> Character:
        surname = self._one(self.rules.surnames)
        return replace(agent, name=f"{self._one(self.rules.given_names)} {surname}".strip())

    def role(self, agent: Character) -> Character:
        role = self.chance.choice(self.rules.roles or (Role("", ""),))
        return replace(agent, agency=role.agency, role=role.title)

    def skill_count(self) -> int:
        return dice.parse(self.rules.figures.skills).roll(self.chance)

    def skills(self, agent: Character) -> Character:
        return self.so_many_skills(agent, self.skill_count())

    def so_many_skills(self, agent: Character, count: int) -> Character:
        role = role_of(agent, self.rules)
        names = self._some(role.skills, count - self.chance.randint(1, max(1, count // 2)))
        names += self._some((s for s in self.rules.skills if s not in names), count - len(names))
        names += self._some((s for s in role.skills if s not in names), count - len(names))
        sheet = replace(SHEET.of(agent), skills=tuple(Skill(name) for name in names))
        return with_implied_training(SHEET.put(agent, sheet), self.rules)

    def age(self, agent: Character) -> Character:
        band = band_by_skills(len(SHEET.of(agent).skills), self.rules)
        return replace(agent, age=self.chance.randint(band.youngest, band.oldest))

    def family(self, agent: Character) -> Character:
        return self.family_names(self.relatives(agent))

    def relatives(self, agent: Character) -> Character:
        """Rolls on the Family Table. Those whom it gives have no names yet."""
        rows = self.rules.family
        if not rows:
            return replace(agent, family=())
        row = roll_ranges.look_up(rows, self.chance.randint(rows[0].low, rows[-1].high))
        relations = relations_in(row, band_by_age(agent.age or 0, self.rules), self.rules)
        return replace(agent, family=tuple(Relative(each, "") for each in relations))

    def family_names(self, agent: Character) -> Character:
        relations = [each.relation for each in agent.family]
        given, *_, surname = (agent.name.split() * 2) or ("", "")
        names = self._some((n for n in self.rules.given_names if n != given), len(relations))
        family = []
        for relation, name in zip(relations, names + [""] * len(relations), strict=False):
            own = self.chance.random() < 0.25
            full = f"{name} {self._one(self.rules.surnames) if own else surname}"
            family.append(Relative(relation, full.strip()))
        return replace(agent, family=tuple(family))

    def secret(self, agent: Character) -> Character:
        return replace(agent, secret=self._one(self.rules.secrets))

    def carry(self, agent: Character) -> Character:
        own = role_of(agent, self.rules).carry
        others = self._some((c for c in self.rules.carry if c not in own), 2)
        return replace(agent, carry=(*own, *others))

    def traits(self, agent: Character) -> Character:
        traits = self._some(self.rules.traits, self.chance.randint(1, 2))
        return SHEET.put(agent, replace(SHEET.of(agent), traits=tuple(traits)))

    def gear(self, agent: Character) -> Character:
        """Gives the agent what their role is issued with, and one thing that others carry."""
        issued = role_of(agent, self.rules).gear
        others = (name for role in self.rules.roles for name in role.gear if name not in issued)
        spare = [n for n in dict.fromkeys(others) if (i := self.catalogue(n)) and i.kind == "gear"]
        agent = replace(agent, inventory=())
        for name in (*issued, *self._some(spare, 1)):
            if item := self.catalogue(name):
                agent = inventory.give(agent, item)
        return agent

    def _one(self, options: Sequence[str]) -> str:
        return self.chance.choice(options) if options else ""

    def _some(self, options: Iterable[str], count: int) -> list[str]:
        distinct = list(dict.fromkeys(options))
        return self.chance.sample(distinct, max(0, min(count, len(distinct))))


# In the order that they depend on one another.
PARTS: dict[str, Callable[[AgentRoller, Character], Character]] = {
    "Name": AgentRoller.name,
    "Agency and role": AgentRoller.role,
    "Skills and training": AgentRoller.skills,
    "Age": AgentRoller.age,
    "Family": AgentRoller.family,
    "GM’s secret": AgentRoller.secret,
    "Everyday carry": AgentRoller.carry,
    "Traits": AgentRoller.traits,
    "Gear": AgentRoller.gear,
}


def roll_npc(
    npc: Character, level: int, rules: ViolenceRules, catalogue: Catalogue, chance: Random
) -> Character:
    sheet = replace(
        SHEET.of(npc),
        effectiveness=level * 2,
        shooting=level > 0,
        melee=list(rules.figures.training)[level],
    )
    return AgentRoller(rules, catalogue, chance).name(SHEET.put(npc, sheet))


def roll(agent: Character, rules: ViolenceRules, catalogue: Catalogue, chance: Random) -> Character:
    roller = AgentRoller(rules, catalogue, chance)
    for part in PARTS.values():
        agent = part(roller, agent)
    return agent
