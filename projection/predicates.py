"""Finds the target predicate through the word links."""

from typing import NamedTuple

from framecast.corpora.languages import Profile
from framecast.corpora.model import Link, Links, Span, span_of
from framecast.corpora.schemes import F
from framecast.projection.sides import Side


class Predicate(NamedTuple):
    head: int
    span: Span


def link_strengths(links: Links) -> dict[Link, float]:
    """The mean of both directions' weights."""
    strengths = {link: weight / 2 for link, weight in links.forward.items()}
    for link, weight in links.reverse.items():
        strengths[link] = strengths.get(link, 0) + weight / 2
    return strengths


def find_predicate(
    evoking: Span, source: Side, target: Side, strengths: dict[Link, float], profile: Profile
) -> Predicate | None:
    """The word most strongly linked to the source predicate, with its particle and its inherent reflexive."""
    syntax = target.syntax
    lead = source.syntax.head_of(evoking) if source.syntax else evoking[0]
    support: dict[int, float] = {}
    for (i, j), strength in strengths.items():
        if i in evoking and target.words >> j & 1:
            share = strength * (1.0 if i == lead else 0.75)
            if syntax and syntax.functions[j] is F.PARTICLE and syntax.heads[j] >= 0:
                j = syntax.heads[j]
            support[j] = support.get(j, 0) + share * (1.0 if target.content >> j & 1 else 0.45)
    if not support:
        return None
    head = max(sorted(support), key=support.__getitem__)
    if syntax is None:
        return Predicate(head, (head,))
    # A reflexive that translates a word of its own (*wash oneself*) is an argument.
    translated = {j for (i, j), strength in strengths.items() if strength > 0.5 and i not in evoking}
    inherent = [word for word in profile.reflexives_of(target.sentence, syntax, head) if word not in translated]
    return Predicate(head, span_of([head, *syntax.dependents(head, F.PARTICLE), *inherent]))
