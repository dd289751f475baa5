"""Gives the rules as one campaign plays them: the shipped ones, with the GM's changes."""

from collections.abc import Mapping
from typing import Any

import msgspec

from gamemanager.app.campaign.built_ins import BuiltIns
from gamemanager.core.combat.state import Badge, R
from gamemanager.core.errors import Problem
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField, held, on_sheet
from gamemanager.core.records.record_types import Character, Encounter, Item, Record
from gamemanager.core.ruleset import IndexedSheet, Ruleset, Summary
from gamemanager.core.text import dotted

HIDDEN = "hidden"


def _fields_in_words(who: Character) -> list[str]:
    if not (who.own_fields or who.gm_fields):
        return []
    return [f"{each.field.name} {each.value}" for each in held(who)]


def _shared_parts(who: Character) -> list[tuple[str, str]]:
    history = [("History", each.text) for each in who.history]
    return history + [("Family", dotted(each.name, each.relation)) for each in who.family]


class Rulebook:
    def __init__(self, rulesets: tuple[Ruleset[Any], ...], built_ins: BuiltIns) -> None:
        self.rulesets = rulesets
        self.hidden: tuple[str, ...] = ()  # the systems that the campaign does not use
        self.own_fields: tuple[OwnField, ...] = ()  # those that the GM has put on every sheet
        self._built_ins = built_ins
        self._changed: dict[str, bytes] = {}
        self._in_force: dict[str, Any] = {}

    def load(self, settings: Mapping[str, bytes]) -> None:
        self.hidden = msgspec.json.decode(settings.get(HIDDEN, b"[]"), type=tuple[str, ...])
        self.own_fields = msgspec.json.decode(
            settings.get(OWN_FIELDS, b"[]"), type=tuple[OwnField, ...]
        )
        changed = {key: body for key, body in settings.items() if key.startswith("rules/")}
        if changed != self._changed:
            self._changed, self._in_force = changed, {}

    @property
    def shown(self) -> list[Ruleset[Any]]:
        return [ruleset for ruleset in self.rulesets if ruleset.key not in self.hidden]

    def ruleset(self, key: str) -> Ruleset[Any]:
        for ruleset in self.rulesets:
            if ruleset.key == key:
                return ruleset
        raise Problem(f"This Game Manager does not know the rule system “{key}”.")

    def shipped(self, ruleset: Ruleset[R]) -> R:
        return msgspec.convert(self._built_ins.rules(ruleset.key), ruleset.rules)

    def rules(self, ruleset: Ruleset[R]) -> R:
        if ruleset.key not in self._in_force:
            prefix = f"rules/{ruleset.key}/"
            own = {
                key.removeprefix(prefix): msgspec.json.decode(body)
                for key, body in self._changed.items()
                if key.startswith(prefix)
            }
            merged = self._built_ins.rules(ruleset.key) | own
            self._in_force[ruleset.key] = msgspec.convert(merged, ruleset.rules)
        rules: R = self._in_force[ruleset.key]
        return rules

    def as_settings(self, ruleset: Ruleset[R], rules: R) -> dict[str, object]:
        """Returns settings for only the parts that the GM has changed, so the rest get fixes."""
        shipped = self.shipped(ruleset)
        return {
            f"rules/{ruleset.key}/{part}": None if value == getattr(shipped, part) else value
            for part, value in msgspec.structs.asdict(rules).items()
        }

    def facts(self, record: Record) -> dict[str, Any]:
        found: dict[str, Any] = record.facts()
        if isinstance(record, Character | Item):
            for ruleset in self.rulesets:
                found |= ruleset.facts(record, self.rules(ruleset))
        if isinstance(record, Character) and (own := on_sheet(self.own_fields, record)):
            found["fields"] = {each.field.name: each.value for each in own}
        return found

    def words(self, record: Record) -> list[str]:
        """Returns all the text among a record's facts."""
        facts = (fact if isinstance(fact, list) else [fact] for fact in self.facts(record).values())
        found = [word for words in facts for word in words if isinstance(word, str)]
        return found + _fields_in_words(record) if isinstance(record, Character) else found

    def searched_parts(self, record: Record) -> list[tuple[str, str]]:
        """Returns what a search finds on a sheet besides its facts, each after where it is."""
        if not isinstance(record, Character):
            return []
        parts = [part for ruleset in self.rulesets for part in ruleset.searched(record)]
        return [part for part in parts + _shared_parts(record) if part[1]]

    def indexed(self, record: Record) -> IndexedSheet:
        """Returns the text of `words` and `searched_parts`, and the flags of `summary`."""
        if not isinstance(record, Character):
            return IndexedSheet(self.words(record))
        words = [fact for fact in record.facts().values() if isinstance(fact, str)]
        ailing = changing = False
        for ruleset in self.rulesets:
            sheet = ruleset.indexed(record, self.rules(ruleset))
            words += sheet.words
            ailing, changing = ailing or sheet.ailing, changing or sheet.changing
        words += _fields_in_words(record)
        words += [text for _, text in _shared_parts(record)]
        return IndexedSheet(words) if record.dead else IndexedSheet(words, ailing, changing)

    def terms(self) -> dict[str, str]:
        """Returns what each feature, talent or state means, under the rule systems in use."""
        found: dict[str, str] = {}
        for ruleset in self.shown:
            for name, text in ruleset.terms(self.rules(ruleset)).items():
                told = f"{text} ({ruleset.name})" if len(self.shown) > 1 else text
                found[name] = f"{found[name]}\n{told}" if name in found else told
        return found

    def name_of(self, ruleset: str, variant: str = "") -> str:
        known = self.ruleset(ruleset)
        return dict(known.variants).get(variant, known.name)

    def summary_under(self, ruleset: Ruleset[Any], record: Character | Item) -> Summary:
        return ruleset.summary(record, lambda: self.rules(ruleset))

    def summary(self, record: Record) -> Summary:
        if isinstance(record, Encounter):
            rules = self.name_of(record.ruleset, record.variant)
            return Summary(dotted(rules, record.summary_line()))
        if not isinstance(record, Character | Item):
            return Summary(record.summary_line())
        parts = {r.key: self.summary_under(r, record) for r in self.rulesets}
        lines = [part.line for key, part in parts.items() if part.line and key not in self.hidden]
        if isinstance(record, Item):
            return Summary(dotted(*lines))
        line = record.summary_line() or next(iter(lines), "")
        if record.dead:
            return Summary(line, (Badge("Dead", "bad"),), (f"{record.title} is dead.",))
        gravest = sorted(parts.values(), key=lambda part: not part.warnings)
        badges: list[Badge] = []
        for ruleset in self.rulesets:
            for badge in parts[ruleset.key].badges:
                if badge not in badges:
                    badges.append(badge)
                elif badge.tone != "bad":  # Down is Down, but each system has its own injuries
                    badges.append(badge._replace(text=f"{badge.text} in {ruleset.name}"))
            if ruleset.key not in self.hidden:
                badges += parts[ruleset.key].gear_badges
        return Summary(
            line,
            tuple(sorted(badges, key=lambda badge: badge.tone != "bad")),
            tuple(warning for part in parts.values() for warning in part.warnings),
            tuple(wound for part in gravest for wound in part.wounds),
            any(part.changing for part in parts.values()),
        )
