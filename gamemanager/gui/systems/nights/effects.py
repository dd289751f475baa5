"""The editor for a list of effects."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gamemanager.core.value import drop_at
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, Deed, hint, menu_button, remover, tipped
from gamemanager.gui.widgets.choices import Chips, Combo, chip, segments
from gamemanager.gui.widgets.fields import stepper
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
from gamemanager.rulesets.nights import effects as fx
from gamemanager.rulesets.nights.effects import Does, Effect
from gamemanager.rulesets.nights.rules import ATTRIBUTES, Rules

Targets = Callable[[Rules], list[str]]


def _skills(rules: Rules) -> list[str]:
    return [skill.name for skill in rules.skills]


def _rolls(rules: Rules) -> list[str]:
    return [fx.ATTACK, fx.DEFENCE, fx.PHYSICAL, fx.SOCIAL, *_skills(rules)]


def _spends(rules: Rules) -> list[str]:
    return list(rules.spends)


def _sources(rules: Rules) -> list[str]:
    return [s.name for s in rules.situations] + [f.name for f in rules.features]


class Kind(NamedTuple):
    name: str
    number: str = ""  # what its number means, if it has one
    targets: Targets | None = None
    named: Mapping[int, str] = {}  # for a number that only stands for one of a few choices


KINDS: dict[Does, Kind] = {
    "dice": Kind("Adds or takes away dice", "Dice", _rolls),
    "improved": Kind("Offers dice, but limits the spends", "Dice", _spends),
    "bar": Kind("Rules out a roll", "At first", _rolls, {0: "Not ticked", 1: "Ticked"}),
    "ignore": Kind("Ignores a penalty", "", _sources),
    "substitute": Kind("Attacks with another skill", "", _skills),
    "stress": Kind("Sets the Stress of a hit", "Stress"),
    "pierce": Kind("Pierces armour", "Points"),
    "cheaper": Kind("Cheapens injuries and criticals", "Successes"),
    "fire": Kind("Sets the target on fire", "Dice"),
    "seize": Kind("Takes what it disarms"),
    "allow": Kind("Allows a spend", "", _spends),
    "only": Kind("Allows only these spends", "", _spends),
    "forbid": Kind("Forbids a spend", "", _spends),
    "double": Kind("Doubles a spend’s Stress", "", lambda rules: ["Intimidate", "Subdue", "Stun"]),
    "initiative": Kind("Adds to initiative", "Points"),
    "ties": Kind("Wins initiative ties"),
    "reach": Kind("Strikes first against shorter weapons"),
    "riposte": Kind("Strikes back when wounded"),
    "soak": Kind("Lessens the Stress taken", "Stress"),
    "attribute": Kind("Changes an attribute", "Points", lambda rules: list(ATTRIBUTES)),
    "suffer": Kind("Leaves them", "", lambda rules: list(get_args(fx.State))),
    "quick": Kind("Suits quick attacks and grapples"),
    "range": Kind("Sets the range", "Range", named={1: "Short", 2: "Long", 3: "Extreme"}),
    "further": Kind("Extends the range", "Steps"),
    "auto-fire": Kind("Auto-fires", "Rounds"),
    "bottomless": Kind("Never needs reloading"),
    "single shot": Kind("Is reloaded after each shot"),
    "launcher": Kind("Launches grenades"),
    "blast": Kind("Sets the blast", "Blast", named={0: "Close", 1: "Short"}),
    "smoke": Kind("Makes smoke", "Blocks", named={1: "Sight", 2: "Scanners too"}),
    "quiet": Kind("May go unheard"),
    "disguise": Kind("Disguises the attack"),
    "conceal": Kind("Can be hidden", "Dice to spot it"),
    "weight": Kind("Sets the weight", "Half slots"),
    "strength": Kind("Needs Power", "Power"),
    "sockets": Kind("Has slots for features", "Slots"),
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


def editor(effects: Bound[tuple[Effect, ...]], rules: Callable[[], Rules], timed: bool) -> QWidget:
    def cards(now: Bound[tuple[Effect, ...]]) -> QWidget:
        found = [_card(now, index, rules(), timed) for index in range(len(now.value))]
        return column(*found) if found else hint("None: it is only a description.")

    add = Button("+ Add an effect", lambda: effects.set((*effects.value, Effect("dice", 1))), "add")
    return section(
        "Effects", Rebuilt(effects, cards, lambda now: [e.does for e in now]), row(add, STRETCH)
    )


def _doing(effect: Effect, does: Does) -> Effect:
    if does == effect.does:
        return effect
    named = KINDS[does].named
    value = effect.value if effect.value in named or not named else min(named)
    return replace(effect, does=does, to=(), value=value)


def _card(effects: Bound[tuple[Effect, ...]], index: int, rules: Rules, timed: bool) -> QWidget:
    effect: Bound[Effect] = effects[index]
    kind = KINDS[effect.value.does]
    does = effect.via(lambda e: e.does, _doing)
    conditions = [
        *fx.FACTS,
        *fx.ASSUMED,
        fx.SURPRISE,
        fx.FOE_HAMPERED,
        *(s.name for s in rules.situations),
    ]
    when = Chips(effect["when"], "a condition", lambda: conditions, prompt="+ Condition")
    tipped(
        when, f"The program sees these for itself: {', '.join(fx.FACTS)}. Any other is a tick box."
    )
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
            _amount(effect["value"], kind) if kind.number else None,
            labelled(
                "With" if effect.value.does == "suffer" else "To",
                (_targets(effect["to"], kind.targets(rules), kind.targets is _rolls), 1),
                width=7,
            )
            if kind.targets
            else None,
            labelled("When", (when, 1), width=7),
            labelled("Lasts", (Combo(effect["lasts"], LASTS, "Lasts"), 1), width=7)
            if timed
            else None,
        ),
        pad=(12, 8, 4, 8),
    )


def _amount(value: Bound[int], kind: Kind) -> QWidget:
    if kind.named:
        return labelled(kind.number, (segments(value, kind.named), 1), width=7)
    return labelled("Number", stepper(value, "Number", -20, 20), (hint(kind.number), 1), width=7)


def _targets(chosen: Bound[tuple[str, ...]], options: list[str], or_all: bool) -> QWidget:
    def choices() -> list[tuple[str, Deed | None]]:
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
