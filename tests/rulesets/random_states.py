"""Commands that set aliases, cover and range, for the random fights of every rule system."""

from gamemanager.core.combat.names.aliases import SetAlias
from gamemanager.core.combat.positions import SetPosition


def state_candidates(combat, state, chance):
    one, other = (chance.choice(state.fighters).id for _ in range(2))
    found = [SetAlias((one,), chance.choice(["", "a wet figure"]))]
    if rules := combat.positions:
        cover = chance.choice([None, *rules.covers(state)])
        found.append(SetPosition((one,), cover, ((other, chance.choice(rules.ranges)),)))
    return found
