"""Shows the panel that builds weapons and armour from a base, a technology and features."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.core.records.record_types import Item
from gamemanager.core.text import listed
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.widgets.basics import Callback, badge, hint, menu_button, paragraph, remover
from gamemanager.gui.widgets.inputs.choices import Combo, LateCombo, segments, tick, toggle
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import (
    STRETCH,
    LayoutPart,
    Rebuilt,
    card,
    column,
    flow,
    heading,
    labelled,
    room_kept,
    row,
    shown_when,
)
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.gear import GEAR, NightsGear
from gamemanager.rulesets.nights.model.rules import TIERS, WeaponForm

FORMS: dict[WeaponForm, str] = {"melee": "Melee", "ranged": "Ranged", "grenade": "Grenade"}
FIGURES: dict[str, dict[str, Callable[[NightsGear], int]]] = {
    "armour": {
        "Stress Reduction": lambda v: v.stress_reduction,
        "Injury Reduction": lambda v: v.injury_reduction,
    },
    "shield": {
        "Active: defence dice": lambda v: v.defence,
        "Passive: attack penalty": lambda v: v.cover,
        "Stress Reduction": lambda v: v.stress_reduction,
        "Injury Reduction": lambda v: v.injury_reduction,
    },
}
OWN_BASE = "Its own base"


def panel(context: Context, item: Bound[Item]) -> QWidget:
    return _Builder(context, item).widget()


class _Builder:
    def __init__(self, context: Context, item: Bound[Item]) -> None:
        self._context, self._item = context, item
        self._rules, self._kind = context.rules(NIGHTS), item.value.kind

    def widget(self) -> QWidget:
        profile: Bound[NightsGear] = self._item.profile(GEAR)
        tier = badge("")
        profile.watch(lambda now: tier.setText(f"{gear.tier(now, self._rules)} tier"))
        figures = [
            labelled(name, stepper(profile.part(field), name, 0, 20), STRETCH, width=20)
            for name, field in FIGURES.get(self._kind, {}).items()
        ]
        return column(
            heading(NIGHTS.name),
            self._base() if self._kind == "weapon" else None,
            Rebuilt(
                profile, self._make, lambda now: (now.built_on, now.base.form, now.base.permits)
            ),
            *figures,
            tick(profile.part(lambda v: v.base.exo), "An exo") if self._kind == "armour" else None,
            row(heading("Features"), STRETCH, tier, pad=(0, 8, 0, 0)),
            Rebuilt(profile, self._features, lambda now: list(gear.features(now, self._rules))),
            row(menu_button("+ Add a feature", partial(self._addable, profile), "add"), STRETCH),
        )

    def _base(self) -> QWidget:
        own, campaign = self._item.value, self._context.campaign

        def bases(among: Iterable[IndexEntry]) -> dict[str, Item]:
            weapons = campaign.readable(e for e in among if e.kind == "weapon" and e.id != own.id)
            return {w.title: w for w in weapons if isinstance(w, Item) and not GEAR.of(w).built_on}

        @cache
        def base_called(name: str) -> Item | None:
            live = (each for each in campaign.index.values() if not each.trashed)
            return bases(each for each in live if each.name == name).get(name) if name else None

        def options() -> dict[str, str]:
            names = (
                *bases(campaign.index.of_kinds(("weapon",))),
                GEAR.of(self._item.value).built_on,
            )
            return {name: name or OWN_BASE for name in ("", *names)}

        def rebase(item: Item, name: str) -> Item:
            profile, base = GEAR.of(item), base_called(name)
            if name == profile.built_on:
                return item
            if base:
                # It starts out as its base is under the other rule systems, too.
                item = replace(item, profiles=item.profiles | base.profiles)
            return GEAR.put(item, gear.rebased(profile, name, GEAR.of(base).base if base else None))

        chosen = self._item.via(lambda item: GEAR.of(item).built_on, rebase)
        link = RecordLink("", "Open").on_one_line()

        def point_at(name: str) -> None:
            link.record_id = base.id if (base := base_called(name)) else ""

        chosen.watch(point_at)
        return labelled(
            "Base",
            (LateCombo(chosen, lambda name: name or OWN_BASE, options, "Base"), 1),
            shown_when(chosen, lambda name: bool(base_called(name)), link),
            width=10,
        )

    def _make(self, profile: Bound[NightsGear]) -> QWidget:
        now, base = profile.value, profile.part(lambda v: v.base)
        own, weapon = not now.built_on, self._kind == "weapon"
        parts: list[LayoutPart] = []
        if weapon and own:
            form = profile.via(lambda g: g.base.form, gear.reformed)
            parts.append(labelled("Form", (segments(form, FORMS), 1), width=10))
        if own:
            parts.append(
                labelled(
                    "Base tier",
                    (segments(base.part(lambda v: v.tier), {t: t for t in TIERS}), 1),
                    width=10,
                )
            )
        technologies = [t for t in self._rules.technologies if weapon and t.form == now.base.form]
        if technologies and own:
            permits = profile.via(lambda g: g.base.permits, gear.permitting)
            chips = [toggle(permits.has(t.name), t.name) for t in technologies]
            parts.append(labelled("Can take", (flow(*chips, gap=4), 1), width=10))
        if technologies:
            parts += self._technology(profile, {t.name: t.text for t in technologies})
        if technologies and own and now.base.form == "ranged":
            parts.append(tick(base.part(lambda v: v.needs_technology), "Needs an ammunition type"))
        return column(*parts)

    def _technology(self, profile: Bound[NightsGear], texts: dict[str, str]) -> list[LayoutPart]:
        def name() -> str:
            return profile.value.built_on or self._item.value.title

        chosen = profile.via(
            lambda g: g.technology, lambda g, t: gear.with_technology(g, name(), t)
        )
        permits = profile.value.base.permits
        options = {"": "None"} | {t: t if t in permits else f"{t} (not permitted)" for t in texts}
        about = hint()
        takes = (
            f"Can take {listed(permits, 'or')}." if permits else "This base takes no technology."
        )
        chosen.watch(lambda technology: about.setText(texts.get(technology, takes)))
        lacking = paragraph(
            "Choose an ammunition type before it is fired under these rules.", "hint", "warning"
        )
        return [
            labelled("Technology", (Combo(chosen, options, "Technology"), 1), width=10),
            about,
            room_kept(profile, shown_when(profile, gear.lacks_ammunition_type, lacking)),
        ]

    def _features(self, profile: Bound[NightsGear]) -> QWidget:
        names = sorted(gear.features(profile.value, self._rules))
        cards = [self._feature(profile, name) for name in names]
        return column(*cards, gap=4) if cards else hint("None.")

    def _feature(self, profile: Bound[NightsGear], name: str) -> QWidget:
        rules, feature = self._rules, self._rules.feature(name)
        rating = profile.via(
            lambda now: gear.features(now, rules).get(name, 0),
            lambda now, number: gear.with_feature(now, name, number, rules),
        )
        return card(
            (
                column(
                    paragraph(name, "strong"), hint(feature.text) if feature.text else None, gap=0
                ),
                1,
            ),
            shown_when(rating, bool, stepper(rating, f"{name} rating", 1, 20))
            if feature.rated
            else None,
            remover(name, lambda: profile.set(gear.without_feature(profile.value, name, rules))),
            pad=(12, 6, 4, 6),
        )

    def _addable(self, profile: Bound[NightsGear]) -> list[tuple[str, Callback | None]]:
        now, rules = profile.value, self._rules
        fits = now.base.form if self._kind == "weapon" else self._kind
        has = gear.features(now, rules)
        return [
            (f.name, partial(profile.set, gear.with_feature(now, f.name, int(f.rated), rules)))
            for f in sorted(rules.features, key=lambda f: f.name)
            if fits in f.fits and f.name not in has
        ]
