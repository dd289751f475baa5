from gamemanager.app.calendar import clocks, events


def test_real_dates_an_event_and_time_that_stops_at_it(program, library):
    library.click("Day 1, 08:00")
    library.click("Change the calendar…")
    form = library.panel()
    form.click("Real dates")
    form.fill("Today is", "14 March 1998 21:00")
    form.click("Use it")
    library.fill("New event", "Spring tide")
    library.enter("When", "20 March")
    assert "20 March 1998, 08:00 · in 6 days" in library.row("Events", "Spring tide")
    library.click("Pass time")
    panel = library.panel()
    panel.click("Weeks")
    assert "Time stops after 5 days 11 hours" in panel.text()
    panel.click("Let it pass")
    assert library.banner() == "Time has stopped. It is time for “Spring tide”."
    library.click("Go on for 1 day 13 hours")
    assert library.find("Sat 21 March 1998, 21:00")
    assert library.rows("Events") == ["Spring tide", "Today"]
    library.open("Agents", "Dana Okafor")
    library.tab("History")
    assert "Fri 20 March 1998, 08:00" in library.text()


def test_the_gms_own_months(library):
    library.open("Calendar")
    library.click("Change the calendar…")
    form = library.panel()
    form.click("My own months")
    form.fill("Months", "Thaw")
    form.click("Use it")
    assert "“Thaw” needs its number of days" in form.banner()
    form.fill("Months", "Thaw 30")
    form.fill("Weekdays", "Sul, Mol")
    form.fill("Today is", "30 Thaw 12")
    form.click("Use it")
    library.enter("Date and time", "tomorrow 9pm")
    assert library.find("Mol 1 Thaw 13, 21:00")


def test_a_clock_is_ticked_by_clicks_keys_and_time(program, library):
    library.open("Calendar")
    library.enter("New clock: what is coming?", "Police")
    library.dot("Segments of Police", 5)
    library.press("Right")
    assert library.banner() == "The clock “Police” is full."
    library.press("2")
    library.click("Edit Police")
    library.click("As time passes")
    library.enter("Every", "12 hours")
    assert "2 of 6 · Fills in 2 days" in library.text()
    library.click("Pass time")
    library.panel().click("Let it pass")
    assert "4 of 6 · Fills in 1 day" in library.text()
    library.click("Delete")
    assert clocks.all_clocks(program.campaign) == []


def test_going_on_asks_about_anyone_who_would_die(program, library):
    library.click("Critically Injured")
    events.add_event(program.campaign, "Knock", "in 1 hour")
    library.click("Pass time")
    library.panel().click("Let it pass")
    library.click("Go on for 23 hours")
    panel = library.panel()
    assert not panel.find("Let it pass").isEnabled()
    panel.click("Is treated")
    panel.click("Let it pass")
    assert library.find("Day 2, 08:00")
    assert not program.record("Dana Okafor").dead
