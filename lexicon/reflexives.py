"""Finds inherently reflexive verbs, such as *sich freuen*: their pronoun translates nothing."""

import re

import numpy as np
from numpy.typing import NDArray

from framecast.alignment.arrays import Integers
from framecast.corpora.languages import Profile
from framecast.corpora.model import ROOT, Sentence
from framecast.corpora.schemes import F
from framecast.corpora.syntax import Syntax
from framecast.lexicon.words import Words

_PERSON = re.compile(r"Person=(\d)")


def reflexive_verbs(words: Words, translated: Integers) -> NDArray[np.bool_]:
    """For each token, whether it is such a verb. `translated` are the tokens with a sure link."""
    free, found = words.has_tag({"PRON"}), np.zeros(len(words.words), bool)
    free[translated] = False
    tokens = np.flatnonzero(free)
    numbers = words.sentence_of[tokens]
    for number, pronoun in zip(numbers.tolist(), (tokens - words.starts[numbers]).tolist(), strict=True):
        if (verb := _verb_of(words.sentences[number], pronoun, words.profile)) is not None:
            found[words.starts[number] + verb] = True
    return found


def _verb_of(sentence: Sentence, pronoun: int, profile: Profile) -> int | None:
    if sentence.heads is None or not profile.is_reflexive(sentence, pronoun):
        return None
    syntax, features = Syntax(sentence), sentence.features or ("",) * len(sentence)
    verb = syntax.heads[pronoun]
    if verb == ROOT or syntax.pos[verb] != "VERB" or pronoun not in profile.reflexives_of(sentence, syntax, verb):
        return None
    # *Me* is no reflexive in *it seems to me*.
    persons = {_person(features[word]) for word in (pronoun, *syntax.dependents(verb, F.SUBJECT)[:1])}
    return verb if len(persons) == 1 else None


def _person(features: str) -> str:
    found = _PERSON.search(features)
    return found[1] if found else "3"
