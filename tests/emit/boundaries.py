"""Seeded grammars and inputs whose keys lie where the ranges of C's types end."""

import random

import grammars

ALPHABETS = {
    "char": (-2 ** 7, 2 ** 7 - 1), "unsigned char": (0, 2 ** 8 - 1),
    "short": (-2 ** 15, 2 ** 15 - 1), "unsigned short": (0, 2 ** 16 - 1),
    "int": (-2 ** 31, 2 ** 31 - 1), "unsigned int": (0, 2 ** 32 - 1),
    "long": (-2 ** 63, 2 ** 63 - 1), "unsigned long": (0, 2 ** 64 - 1),
}
# Generated code looks keys up in tables that end at 256, or at 4096 in a loop.
NEAR = [-128, 0, 96, 128, 256]
FAR = [4096, 2 ** 15, 2 ** 16, 2 ** 31, 2 ** 32, 2 ** 63, 2 ** 64]


def list_keys(alphtype, centres=(*NEAR, *FAR, *(-key for key in FAR))):
    low, high = ALPHABETS[alphtype]
    return sorted({key for centre in centres for key in range(centre - 2, centre + 3)
                   if low <= key <= high})


def key_set(rng, keys):
    lows = [key for key in keys if key in (keys[0], -128, 0)]
    highs = [key for key in keys if key in (127, 255, keys[-1])]
    low, high = sorted(rng.choices(keys, k=2))
    if rng.random() < 0.6:
        low, high = rng.choice(lows), rng.choice(highs)
    inside = [key for key in keys if low <= key <= high]
    one, other = rng.choices(rng.choice([keys, inside, inside]), k=2)
    return rng.choice([f"{one}", f"{one}", f"({one} | {other})", f"{low}..{high}",
                       f"(({low}..{high}) - ({one}))", f"(^({low}..{high}))", f"(^({one}))",
                       f"(({one}) | ^({low}..{high}))"])


def generate(seed):
    """The seeds take turns at the alphabets. Half name no far key but the alphabet's ends."""
    rng = random.Random(seed)
    alphtype = list(ALPHABETS)[(seed + seed // len(ALPHABETS)) % len(ALPHABETS)]
    keys = list_keys(alphtype, NEAR) if rng.random() < 0.5 else list_keys(alphtype)
    keys = sorted({*keys, *ALPHABETS[alphtype]})
    # The highest keys but the last can be read, but not named.
    keys = [key for key in keys if alphtype == "long" or not 2 ** 63 - 2 <= key < 2 ** 64 - 1]
    if rng.random() < 0.25:
        sets = [f"({key})" for key in rng.sample(keys, min(len(keys), 14))] + [key_set(rng, keys)]
    else:
        sets = [key_set(rng, keys) for _ in range(rng.choice([1, 1, 2, 3]))]
    if "long" not in alphtype and rng.random() < 0.15:
        sets[0] += " when c1"
    ways = [f"({keys})" + (f" @{{anon{i}}}" if len(sets) > 3 or rng.random() < 0.5 else "")
            for i, keys in enumerate(sets)]
    union = " | ".join(ways)
    machine = rng.choice([union, f"({union})*", f"({union}) ({key_set(rng, keys)})*"])
    return grammars.Grammar(seed, alphtype, {},
                            (("main", ":=", grammars.Node(grammars.UNION, (machine,))),))


def list_inputs(grammar, key_type):
    """Every such key alone, and before another."""
    rng = random.Random(grammar.seed)
    keys = list_keys(key_type)
    return [(key,) for key in keys] + [(key, rng.choice(keys)) for key in keys]
