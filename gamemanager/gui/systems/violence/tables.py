"""Violence's pages under Rules and tables."""

from PySide6.QtWidgets import QWidget

from gamemanager.gui.bound import Bound
from gamemanager.gui.system import RulePage
from gamemanager.gui.widgets import grid
from gamemanager.gui.widgets.basics import hint
from gamemanager.gui.widgets.choices import segments
from gamemanager.gui.widgets.fields import lines_field, stepper
from gamemanager.gui.widgets.layout import FLUSH, row, scrolled, section
from gamemanager.rulesets.violence.rules import FamilyRow, Role, Rules, Wound
from gamemanager.rulesets.violence.statblock import SOURCES


def _settings(rules: Bound[Rules]) -> QWidget:
    return scrolled(
        section(
            "An Injury Check is Down on",
            stepper(rules["down_on"], "Down on", 1, 40),
            hint("Anything less is Injured. The author’s 2021 edition has 10."),
        ),
        section(
            "Injuries in melee",
            segments(rules["injuries_stack"], {True: "−2 for each", False: "−2 in all"}),
        ),
        section("Experience slots", stepper(rules["experience_slots"], "Experience slots", 1, 20)),
        section(
            "Pace",
            segments(rules["pace"], {"dour": "Dour", "pulp": "Pulp"}),
            hint("Dour measures healing and training in days. Pulp measures them in adventures."),
        ),
        pad=FLUSH,
    )


def _wounds(rules: Bound[Rules]) -> QWidget:
    columns = (
        grid.text_column("Injury", "name"),
        grid.choice_column("From", "source", {source: source.title() for source in SOURCES}),
        grid.number_column("Days to heal", "days", 1, 9999, 14),
    )
    return grid.Grid(rules["wounds"], "Injuries", columns, Wound())


def _family(rules: Bound[Rules]) -> QWidget:
    columns = [grid.list_column(band.title(), band) for band in ("young", "mature", "old")]
    return grid.Grid(rules["family"], "Family", columns, FamilyRow(), lambda: (1, 1))


def _roles(rules: Bound[Rules]) -> QWidget:
    columns = (
        grid.text_column("Agency", "agency", 12),
        grid.text_column("Role", "title", 14),
        grid.list_column("Skills", "skills"),
        grid.list_column("Everyday carry", "carry", 15),
        grid.list_column("Gear", "gear", 16),
        grid.choice_column("Shooting", "shooting", {False: "None", True: "Trained"}, 10),
        grid.choice_column(
            "Melee", "melee", {t: t.title() for t in ("none", "trained", "masterful")}, 11
        ),
    )
    return grid.Grid(rules["roles"], "Roles", columns, Role())


def _lists(title: str, about: str, lists: dict[str, str]) -> RulePage:
    def build(rules: Bound[Rules]) -> QWidget:
        return row(
            *(section(name, (lines_field(rules[part], name), 1)) for part, name in lists.items()),
            gap=16,
        )

    return RulePage(title, f"{about} One a line; type or paste.", tuple(lists), build)


PAGES = (
    RulePage(
        "Settings",
        "Where the rules of Violence are silent, or leave it to you.",
        ("down_on", "injuries_stack", "experience_slots", "pace"),
        _settings,
        house=False,
    ),
    RulePage("Injuries", "The names suggested when somebody is Injured.", ("wounds",), _wounds),
    RulePage("Family", "A rolled agent’s family, by age.", ("family",), _family),
    RulePage(
        "Agencies and roles",
        "What a rolled agent does, knows and is issued with.",
        ("roles",),
        _roles,
    ),
    _lists(
        "Names",
        "For rolled agents and their families.",
        {"given_names": "Given names", "surnames": "Surnames"},
    ),
    _lists(
        "Skills",
        "Skills that anyone might have, and those that bring training with them.",
        {
            "skills": "Any role",
            "shooting_skills": "Give shooting training",
            "melee_skills": "Give melee training",
        },
    ),
    _lists(
        "Carry and traits", "For rolled agents.", {"carry": "Everyday carry", "traits": "Traits"}
    ),
    _lists("Secrets", "What only the Handler knows about a rolled agent.", {"secrets": "Secrets"}),
)
