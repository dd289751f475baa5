from gamemanager.core.terms import terms_in

TERMS = {"Light": "a", "Armour Piercing": "b", "Cover": "c", "Cut and Run": "d"}


def test_only_whole_items_of_a_line_are_terms():
    found = terms_in("Rifle · Armour Piercing\xa02, Light · Cover −2 · Cut and Run", TERMS)
    assert list(found) == ["Armour Piercing", "Light", "Cover", "Cut and Run"]
    assert terms_in("Light pistol, under cover", TERMS) == {}
