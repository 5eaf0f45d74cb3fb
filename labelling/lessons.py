"""What annotated sentences teach: cases for both rankers, each with its answer and its weight."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framecast.corpora.bits import mask_of
from framecast.corpora.model import Frame, Role, Sentence
from framecast.labelling.cases import (
    EXAMPLE,
    TEXT,
    Choice,
    FrameCases,
    Predicate,
    RoleCases,
    options_of,
    predicate_of,
)
from framecast.labelling.catalogue import Catalogue
from framecast.labelling.ranker import Floats
from framecast.labelling.senses import Senses
from framecast.labelling.spans import Tree
from framecast.labelling.words import Ints, Words

UNFILLED = -1
_LEAST_OVERLAP = 0.6  # of a candidate that stands in for a span which the tree does not offer


class FrameLessons(NamedTuple):
    cases: FrameCases
    genres: Ints
    answers: Ints  # 0 for none
    weights: Floats


class RoleLessons(NamedTuple):
    cases: RoleCases
    genres: Ints
    answers: NDArray[np.int16]  # for each role of each case's frame: its span, or UNFILLED
    weights: Floats  # likewise; 0 where the answer is not known


def genre_of(sentence: Sentence) -> int:
    """FrameNet's frames name their unit. Where it judged no other word, the sentence was picked for that unit."""
    frames = sentence.frames
    return EXAMPLE if sentence.judged is not None and frames and all("unit" in f.extra for f in frames) else TEXT


def weight_of(labelled: Frame | Role) -> float:
    return 1.0 if labelled.confidence is None else min(max(labelled.confidence, 0.0), 1.0)


def frame_lessons(trees: Sequence[Tree], words: Words, senses: Senses, catalogue: Catalogue) -> FrameLessons:
    choices, answers, weights = [], [], []
    for index, tree in enumerate(trees):
        sentence, genre = tree.sentence, genre_of(tree.sentence)
        frames = [frame for frame in sentence.frames or () if frame.target]
        heads = {tree.syntax.head_of(frame.target): frame for frame in frames}
        for word, mentions in senses.mentions(tree).items():
            frame = heads.get(word)
            if not frame and (genre == EXAMPLE or (sentence.judged is not None and word not in sentence.judged)):
                continue
            options, answer = options_of(senses, mentions), 0
            if frame:
                fitting = [(o.target != frame.target, n) for n, o in enumerate(options, 1) if o.frame == frame.name]
                if not fitting or (genre == EXAMPLE and len(options) == 1):
                    continue
                answer = min(fitting)[1]
            choices.append(Choice(index, word, options, genre))
            answers.append(answer)
            weights.append(weight_of(frame) if frame else 1.0)
    genres = np.array([choice.genre for choice in choices], np.int64)
    cases = FrameCases.of(words, choices, catalogue)
    return FrameLessons(cases, genres, np.array(answers, np.int64), np.array(weights, np.float32))


def role_lessons(trees: Sequence[Tree], words: Words, catalogue: Catalogue) -> RoleLessons:
    predicates, answers, weights = [], [], []
    for index, tree in enumerate(trees):
        sentence = tree.sentence
        for frame in sentence.frames or ():
            if not frame.target or frame.extra.get("status") == "UNANN" or not catalogue.frames[frame.name].roles:
                continue
            predicate = predicate_of(tree, index, frame.target, catalogue.index[frame.name], genre_of(sentence))
            weight = weight_of(frame)
            # A role that projection lost may well be there.
            filled = {d.role: (UNFILLED, 0.0) for d in sentence.dropped if d.frame == frame.name}
            for role in frame.roles:
                if role.span and "rank" not in role.extra:
                    span = _candidate_for(tree, predicate, role)
                    filled[role.name] = (span, weight * weight_of(role) * (span != UNFILLED or role.origin is None))
            predicates.append(predicate)
            for known in catalogue.frames[frame.name].roles:
                answer, role_weight = filled.get(known.name, (UNFILLED, weight))
                answers.append(answer)
                weights.append(role_weight)
    genres = np.array([predicate.genre for predicate in predicates], np.int64)
    cases = RoleCases.of(words, predicates, catalogue)
    return RoleLessons(cases, genres, np.array(answers, np.int16), np.array(weights, np.float32))


def _candidate_for(tree: Tree, predicate: Predicate, role: Role) -> int:
    masks = [mask & tree.solid for mask in predicate.candidates]
    wanted = tree.nearest_mention(mask_of(role.span), predicate.word) & tree.solid
    if wanted in masks:
        return masks.index(wanted)
    if role.head is not None and len(role.span) == 1:  # a corpus that marks heads only
        heads = [place[0] if place[2] else None for place in predicate.candidates.values()]
        head = next((word for word in (role.head, tree.syntax.heads[role.head]) if word in heads), None)
        return UNFILLED if head is None else heads.index(head)
    overlaps = [(mask & wanted).bit_count() / max((mask | wanted).bit_count(), 1) for mask in masks]
    return overlaps.index(max(overlaps)) if max(overlaps) >= _LEAST_OVERLAP else UNFILLED
