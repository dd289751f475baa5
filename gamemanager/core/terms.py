"""Finds the names of features, talents and conditions in a line that lists them."""

import re
from collections.abc import Mapping

_BETWEEN = re.compile(r"[·,;:()\n✓]|\.\s|\s(?:and|or)\s")
_RATING = re.compile(r"(?:\s+[+−×-]?[\d…]+)+$")


def terms_in(text: str, terms: Mapping[str, str]) -> dict[str, str]:
    """Returns the explanation of each term that is a whole item of the text, in the text's order.

    An item may carry a number, as “Armour Piercing 2” does. A word within a longer item is passed
    over, so that “Light pistol” is not taken for the feature Light.
    """
    found = {}
    for item in (text, *re.split("[·,\n]", text), *_BETWEEN.split(text)):
        whole = item.strip().rstrip(".")
        for name in (whole, _RATING.sub("", whole)):
            if terms.get(name):
                found[name] = terms[name]
                break
    return dict(sorted(found.items(), key=lambda pair: text.find(pair[0])))
