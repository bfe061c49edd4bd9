"""Answers to try on a part, in the record's form: keys, mistakes, near misses and edges."""

from fractions import Fraction
from itertools import combinations

from quizgen.decimals import fixed


def probes(part):
    if part.kind == "open":
        return []
    return list(dict.fromkeys([part.key, *part.mistakes.values(), *_others(part)]))


def _others(part):
    if part.kind == "truefalse":
        return ["true", "false"]
    if part.kind == "choice":
        return list(part.letters)
    if part.kind == "order":
        key = part.key
        return [key[1] + key[0] + key[2:], key[:-2] + key[-1] + key[-2], key[::-1]]
    if part.kind == "multi":
        sizes = {1, 2, len(part.key), len(part.options) - 1, len(part.options)}
        return ["".join(picks) for n in sorted(sizes) for picks in combinations(part.letters, n)][
            -70:
        ]
    places = part.number.places
    key, true, unit = Fraction(part.key), Fraction(part.number.exact), Fraction(1, 10**places)
    near = [fixed(key + step * unit, places) for step in (-1, 1)]
    if not places:
        return [*near, f"{part.key}.0", fixed(key + Fraction(1, 4), 2)]
    edges = [centre + side * unit / 2 for centre in (key, true) for side in (-1, 1)]
    return near + [
        fixed(e + nudge * unit / 1000, places + 3) for e in edges for nudge in (-1, 0, 1)
    ]
