"""What induction gives: a cluster for each argument, and each verb's clusters at a glance (Lang 2011, table 5.4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

EXAMPLES = 3


class Member(NamedTuple):
    """An argument and its cluster. Indices count from 0; the table counts from 1."""

    sentence: int
    predicate: int
    argument: int
    verb: str
    cluster: str  # unique within the verb; empty where the method set the argument aside
    head: str = ""
    position: str = ""


class Example(NamedTuple):
    tokens: tuple[str, ...]
    predicate: int
    argument: int


class Cluster(NamedTuple):
    name: str
    size: int
    positions: list[tuple[str, int]]  # with their counts, the commonest first
    heads: list[tuple[str, int]]
    examples: list[Example]


def summarise(
    members: Iterable[Member], top: int = 10, tokens: Mapping[int, tuple[str, ...]] | None = None
) -> dict[str, list[Cluster]]:
    """Each verb's clusters with their `top` positions and heads. Frequent verbs and large clusters come first.

    Examples come from those sentences whose `tokens` are given.
    """
    verbs: dict[str, dict[str, list[Member]]] = defaultdict(lambda: defaultdict(list))
    for member in members:
        if member.cluster:
            verbs[member.verb][member.cluster].append(member)

    def described(name: str, group: list[Member]) -> Cluster:
        positions, heads = Counter(m.position for m in group if m.position), Counter(m.head for m in group if m.head)
        shown = (m for m in group[:EXAMPLES] if tokens and m.sentence in tokens)
        examples = [Example((tokens or {})[m.sentence], m.predicate, m.argument) for m in shown]
        return Cluster(name, len(group), positions.most_common(top), heads.most_common(top), examples)

    summary = {
        verb: sorted((described(*item) for item in clusters.items()), key=lambda cluster: -cluster.size)
        for verb, clusters in verbs.items()
    }
    return dict(sorted(summary.items(), key=lambda item: (-sum(cluster.size for cluster in item[1]), item[0])))


def example_sentences(members: Iterable[Member]) -> set[int]:
    """The sentences that `summarise` takes its examples from."""
    shown: dict[tuple[str, str], list[int]] = defaultdict(list)
    for member in members:
        if len(sentences := shown[member.verb, member.cluster]) < EXAMPLES:
            sentences.append(member.sentence)
    return {sentence for sentences in shown.values() for sentence in sentences}
