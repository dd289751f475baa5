"""Builds the editor for a list of effects."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, get_args

from PySide6.QtWidgets import QWidget

from gamemanager.core.value import drop_at, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, Callback, hint, menu_button, remover, tipped
from gamemanager.gui.widgets.inputs.choices import Chips, Combo, chip, segments
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    card,
    column,
    flow,
    labelled,
    row,
    section,
)
from gamemanager.rulesets.nights.model.effects import (
    ASSUMED,
    ATTACK,
    DEFENCE,
    FACTS,
    FOE_HAMPERED,
    PHYSICAL,
    SOCIAL,
    SURPRISE,
    Effect,
    EffectKind,
    ImposedState,
)
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES, NightsRules

Targets = Callable[[NightsRules], list[str]]


def _skills(rules: NightsRules) -> list[str]:
    return [skill.name for skill in rules.skills]


def _rolls(rules: NightsRules) -> list[str]:
    return [ATTACK, DEFENCE, PHYSICAL, SOCIAL, *_skills(rules)]


def _spends(rules: NightsRules) -> list[str]:
    return list(rules.spends)


def _sources(rules: NightsRules) -> list[str]:
    return [s.name for s in rules.situations] + [f.name for f in rules.features]


class EffectKindForm(NamedTuple):
    name: str
    number: str = ""  # what its number means, if it has one
    targets: Targets | None = None
    named: Mapping[int, str] = {}  # for a number that only stands for one of a few choices


KINDS: dict[EffectKind, EffectKindForm] = {
    "dice": EffectKindForm("Adds or takes away dice", "Dice", _rolls),
    "improved": EffectKindForm("Offers dice, but limits the spends", "Dice", _spends),
    "bar": EffectKindForm("Rules out a roll", "At first", _rolls, {0: "Not ticked", 1: "Ticked"}),
    "ignore": EffectKindForm("Ignores a penalty", "", _sources),
    "substitute": EffectKindForm("Attacks with another skill", "", _skills),
    "stress": EffectKindForm("Sets the Stress of a hit", "Stress"),
    "pierce": EffectKindForm("Pierces armour", "Points"),
    "cheaper": EffectKindForm("Cheapens injuries and criticals", "Successes"),
    "fire": EffectKindForm("Sets the target on fire", "Dice"),
    "seize": EffectKindForm("Takes what it disarms"),
    "allow": EffectKindForm("Allows a spend", "", _spends),
    "only": EffectKindForm("Allows only these spends", "", _spends),
    "forbid": EffectKindForm("Forbids a spend", "", _spends),
    "double": EffectKindForm(
        "Doubles a spend’s Stress", "", lambda rules: ["Intimidate", "Subdue", "Stun"]
    ),
    "initiative": EffectKindForm("Adds to initiative", "Points"),
    "ties": EffectKindForm("Wins initiative ties"),
    "reach": EffectKindForm("Strikes first against shorter weapons"),
    "riposte": EffectKindForm("Strikes back when wounded"),
    "soak": EffectKindForm("Lessens the Stress taken", "Stress"),
    "attribute": EffectKindForm("Changes an attribute", "Points", lambda rules: list(ATTRIBUTES)),
    "suffer": EffectKindForm("Leaves them", "", lambda rules: list(get_args(ImposedState))),
    "quick": EffectKindForm("Suits quick attacks and grapples"),
    "range": EffectKindForm("Sets the range", "Range", named={1: "Short", 2: "Long", 3: "Extreme"}),
    "further": EffectKindForm("Extends the range", "Steps"),
    "auto-fire": EffectKindForm("Auto-fires", "Rounds"),
    "bottomless": EffectKindForm("Never needs reloading"),
    "single shot": EffectKindForm("Is reloaded after each shot"),
    "launcher": EffectKindForm("Launches grenades"),
    "blast": EffectKindForm("Sets the blast", "Blast", named={0: "Close", 1: "Short"}),
    "smoke": EffectKindForm("Makes smoke", "Blocks", named={1: "Sight", 2: "Scanners too"}),
    "quiet": EffectKindForm("May go unheard"),
    "disguise": EffectKindForm("Disguises the attack"),
    "conceal": EffectKindForm("Can be hidden", "Dice to spot it"),
    "weight": EffectKindForm("Sets the weight", "Half slots"),
    "strength": EffectKindForm("Needs Power", "Power"),
    "sockets": EffectKindForm("Has slots for features", "Slots"),
}
WOUNDS_ONLY = ("attribute", "suffer")
LASTS = {
    "healed": "Until it heals, or recovery begins",
    "round": "For a round",
    "fight": "For the rest of the fight",
    "after fight": "After the fight",
    "hour": "For an hour",
    "recovery": "During recovery",
}


def editor(
    effects: Bound[tuple[Effect, ...]], rules: Callable[[], NightsRules], timed: bool
) -> QWidget:
    def cards(now: Bound[tuple[Effect, ...]]) -> QWidget:
        found = [_card(now, index, rules(), timed) for index in range(len(now.value))]
        return column(*found) if found else hint("None: it is only a description.")

    add = Button("+ Add an effect", lambda: effects.set((*effects.value, Effect("dice", 1))), "add")
    return section(
        "Effects", Rebuilt(effects, cards, lambda now: [e.does for e in now]), row(add, STRETCH)
    )


def _doing(effect: Effect, does: EffectKind) -> Effect:
    if does == effect.does:
        return effect
    named = KINDS[does].named
    value = effect.value if effect.value in named or not named else min(named)
    return replace(effect, does=does, to=(), value=value)


def _card(
    effects: Bound[tuple[Effect, ...]], index: int, rules: NightsRules, timed: bool
) -> QWidget:
    effect: Bound[Effect] = effects.at(index)
    kind = KINDS[effect.value.does]
    does = effect.via(lambda e: e.does, _doing)
    conditions = [
        *FACTS,
        *ASSUMED,
        SURPRISE,
        FOE_HAMPERED,
        *(s.name for s in rules.situations),
    ]
    when = Chips(
        effect.part(lambda v: v.when), "a condition", lambda: conditions, prompt="+ Condition"
    )
    tipped(when, f"The program sees these for itself: {', '.join(FACTS)}. Any other is a tick box.")
    kinds = {
        key: each.name
        for key, each in KINDS.items()
        if timed or key not in WOUNDS_ONLY or each is kind
    }
    top = row(
        (Combo(does, kinds, "Effect"), 1),
        remover("this effect", partial(effects.edit, partial(drop_at, index=index))),
    )
    return card(
        column(
            top,
            _amount(effect.part(lambda v: v.value), kind) if kind.number else None,
            labelled(
                "With" if effect.value.does == "suffer" else "To",
                (
                    _targets(
                        effect.part(lambda v: v.to), kind.targets(rules), kind.targets is _rolls
                    ),
                    1,
                ),
                width=7,
            )
            if kind.targets
            else None,
            labelled("When", (when, 1), width=7),
            labelled("Lasts", (Combo(effect.part(lambda v: v.lasts), LASTS, "Lasts"), 1), width=7)
            if timed
            else None,
        ),
        pad=(12, 8, 4, 8),
    )


def _amount(value: Bound[int], kind: EffectKindForm) -> QWidget:
    if kind.named:
        return labelled(kind.number, (segments(value, kind.named), 1), width=7)
    return labelled("Number", stepper(value, "Number", -20, 20), (hint(kind.number), 1), width=7)


def _targets(chosen: Bound[tuple[str, ...]], options: list[str], or_all: bool) -> QWidget:
    def choices() -> list[tuple[str, Callback | None]]:
        return [
            (name, partial(chosen.has(name).set, True))
            for name in options
            if name not in chosen.value
        ]

    def build(now: Bound[tuple[str, ...]]) -> QWidget:
        chips = [chip(name, remover(name, partial(now.has(name).set, False))) for name in now.value]
        return flow(
            *chips, menu_button("+ Add" if chips or not or_all else "Every roll", choices, "add")
        )

    return Rebuilt(chosen, build)
