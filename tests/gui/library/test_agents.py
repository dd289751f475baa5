"""The agent's sheet."""

from gamemanager.rulesets.violence.model.profiles import SHEET


def test_one_click_rolls_an_agent_and_each_part_rerolls_alone(program, library):
    library.click("Roll one")

    def parts():
        agent = program.record(library.value("Name"))
        sheet = SHEET.of(agent)
        return {
            "Name": agent.name,
            "Agency and role": (agent.agency, agent.role),
            "Skills and training": sheet.skills,
            "Age": agent.age,
            "Family": agent.family,
            "GM’s secret": agent.secret,
            "Everyday carry": agent.carry,
            "Traits": sheet.traits,
            "Gear": agent.inventory,
        }

    assert all(parts().values())
    for part in parts():
        before = parts()
        library.pick("Reroll", part)
        assert [name for name, value in parts().items() if value != before[name]] == [part]


def test_every_part_can_be_typed(program, library):
    library.enter("Age", "70")
    assert "Old" in library.text()
    library.enter("Add a skill", "Knots")
    library.type("Whist\n")
    library.pick("More about Knots", "Mark as in training")
    library.enter("Add a trait", "Tall")
    library.enter("Add everyday carry", "Mints")
    library.click("Masterful +3")
    library.enter("Add an injury…", "Sprain")
    library.enter("Time to heal", "3 days", nth=1)
    assert not library.all("GM’s secret")
    library.click("Show")
    library.fill("GM’s secret", "A mole")
    library.tab("Family and notes")
    library.click("Add a relative")
    library.fill("Relative’s name", "Obi", nth=2)
    agent = program.record("Dana Okafor")
    sheet = SHEET.of(agent)
    assert [(s.name, s.in_training) for s in sheet.skills[-2:]] == [
        ("Knots", True),
        ("Whist", False),
    ]
    assert (sheet.traits[-1], sheet.melee) == ("Tall", "masterful")
    assert (sheet.injuries[-1].name, sheet.injuries[-1].heals_in) == ("Sprain", 3 * 24 * 60)
    assert (agent.age, agent.carry[-1], agent.secret) == (70, "Mints", "A mole")
    assert agent.family[-1].name == "Obi"


def test_dictated_experiences_lock_the_slots_until_a_breakdown(library):
    def dictate(text):
        library.fill("Record an experience…", text)
        library.click("Dictate")

    library.click("Dictate")
    assert "Type the experience first" in library.banner()
    dictate("Three")
    dictate("Four")
    assert "5 OF 5" in library.text()
    assert len(library.all("Remove this experience")) == 1
    library.enter("Record an experience…", "Sailed")
    library.panel().click("Replace it")
    assert library.value("Experience") == "Sailed"
    dictate("Five")
    library.panel().click("Replace it")
    assert library.text().count("Locked") == 5
    library.enter("Record an experience…", "Fished")
    assert "Every slot holds a dictated experience" in library.banner()
    dictate("Six")
    library.panel().click("Break down")
    assert "Broken down, by “Six”." in library.text()
    assert "Broken down" in library.row("Records", "Dana Okafor")
    library.press("Ctrl+Z")
    assert "Broken down" not in library.text()


def test_a_suggestion_is_taken_by_the_arrow_keys_once(program, library):
    library.fill("Add gear…", "grenade")
    library.press("Down", "Down", "Return")
    names = [copy.item.name for copy in program.record("Dana Okafor").inventory]
    assert names[3:] == ["Frag grenade"]
    assert library.value("Add gear…") == ""
