"""`eval clusters`: induced roles against a corpus with gold roles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from framecast.cluster_tables import read_clusters
from framecast.corpora.errors import FramecastError
from framecast.corpora.files import PathLike
from framecast.corpora.languages import Profile
from framecast.corpora.model import Sentence
from framecast.eval.clusters import (
    NO_ROLE,
    ClusterScores,
    Instance,
    SignTest,
    score_clusters,
    scores_by_role,
    scores_by_verb,
    sign_test,
)
from framecast.eval.significance import Scores
from framecast.inducing import Induced
from framecast.induction.arguments import verb_lemma
from framecast.induction.clauses import Clauses
from framecast.induction.clusters import Member
from framecast.induction.identification import gold_arguments
from framecast.treebanks import Corpora, Treebank

System = PathLike | Induced | Iterable[Member]
Place = tuple[int, int, int]  # sentence, predicate, argument


@dataclass
class ClusterReport:
    overall: ClusterScores
    by_verb: dict[str, ClusterScores]
    by_role: dict[str, ClusterScores]
    identification: Scores  # of the arguments, at the gold's verbs
    unscored: int  # rows without a cluster, or of a predicate that is no annotated verb in the gold
    other: ClusterScores | None
    sign_test: SignTest | None
    signature: str


class _Verb(NamedTuple):
    lemma: str
    roles: dict[int, str]  # by the head that the gold names
    heads: dict[int, int]  # that head, by the content word


def _verbs(profile: Profile, sentences: list[Sentence]) -> list[tuple[int, dict[int, _Verb]]]:
    """Each sentence's length and annotated verbs."""
    found: list[tuple[int, dict[int, _Verb]]] = [(len(sentence), {}) for sentence in sentences]
    for sentence, (_, verbs) in zip(sentences, found, strict=True):
        if sentence.frames and not sentence.skipped:
            clauses = Clauses(sentence)
            for verb, (_, roles) in gold_arguments(clauses).items():
                heads = {clauses.content_head(word, verb): word for word in roles} | {word: word for word in roles}
                verbs[verb] = _Verb(verb_lemma(clauses, profile, verb), roles, heads)
    return found


class GoldRoles:
    def __init__(self, gold: Corpora) -> None:
        treebank = Treebank(gold)
        if not treebank.has_frames():
            raise FramecastError("the gold has no roles; give the annotated corpus, in the order that `induce` had")
        self.sentences = [found for _, shard in treebank.map(partial(_verbs, treebank.profile)) for found in shard]
        self.size = sum(len(verb.roles) for _, verbs in self.sentences for verb in verbs.values())

    def instances(self, members: Iterable[Member]) -> dict[Place, Instance]:
        """The clustered arguments of the gold's verbs, grouped by the gold's lemmas."""
        instances: dict[Place, Instance] = {}
        for sentence, predicate, argument, lemma, cluster, *_ in members:
            if sentence >= len(self.sentences) or max(predicate, argument) >= self.sentences[sentence][0]:
                raise FramecastError(
                    f"the gold has no word {max(predicate, argument) + 1} in sentence {sentence + 1}; "
                    "give the files that `induce` had, in the same order"
                )
            if cluster and (verb := self.sentences[sentence][1].get(predicate)):
                head = verb.heads.get(argument, argument)
                instances[sentence, predicate, head] = Instance(
                    verb.lemma, (lemma, cluster), verb.roles.get(head, NO_ROLE)
                )
        if not instances:
            raise FramecastError(
                "no row belongs to an annotated verb of the gold; are these the files that `induce` had?"
            )
        return instances

    def identification(self, instances: Iterable[Instance]) -> Scores:
        roles = [instance.role for instance in instances]
        return Scores.of([len(roles) - roles.count(NO_ROLE), len(roles), self.size])


def _members(system: System, encoding: str) -> Sequence[Member]:
    if isinstance(system, Induced):
        return system.members
    return (
        list(system)
        if isinstance(system, Iterable) and not isinstance(system, str)
        else read_clusters(system, encoding)
    )


def evaluate_clusters(
    system: System, gold: Corpora, *, compare: System | None = None, seed: int = 0, encoding: str = "utf-8"
) -> ClusterReport:
    """Score induced roles. With `compare`, test on the arguments that both have whether `system` has a higher F1."""
    members, rivals = _members(system, encoding), None if compare is None else _members(compare, encoding)
    roles = GoldRoles(gold)
    ours, other, test = roles.instances(members), None, None
    if rivals is not None:
        theirs = roles.instances(rivals)
        if not (common := sorted(ours.keys() & theirs.keys())):
            raise FramecastError("the two systems have no argument in common")
        other = score_clusters(theirs.values())
        test = sign_test([ours[place] for place in common], [theirs[place] for place in common], seed)
    scored = list(ours.values())
    return ClusterReport(
        score_clusters(scored),
        scores_by_verb(scored),
        scores_by_role(scored),
        roles.identification(scored),
        len(members) - len(scored),
        other,
        test,
        f"predicates:verbs|gold-arguments:{roles.size}|seed:{seed}",
    )
