"""Finds inherently reflexive verbs, such as *sich freuen*: their pronoun translates nothing."""

import re

from framecast.corpora.languages import Profile
from framecast.corpora.model import ROOT, Link, Sentence
from framecast.corpora.schemes import F
from framecast.corpora.syntax import Syntax

_PERSON = re.compile(r"Person=(\d)")


def reflexive_verbs(target: Sentence, profile: Profile, sure_links: set[Link]) -> set[int]:
    if target.heads is None or target.pos is None:
        return set()
    features = target.features or ("",) * len(target)
    pronouns = {
        word
        for word, tag in enumerate(target.pos)
        if tag == "PRON" and ("Reflex=Yes" in features[word] or target.tokens[word].lower() in profile.reflexives)
    }
    if not pronouns or not (untranslated := pronouns.difference(j for _, j in sure_links)):
        return set()
    syntax, verbs = Syntax(target), set()
    for pronoun in untranslated:
        verb = syntax.heads[pronoun]
        if verb != ROOT and target.pos[verb] == "VERB" and pronoun in profile.reflexives_of(target, syntax, verb):
            # *Me* is no reflexive in *it seems to me*.
            persons = {_person(features[word]) for word in (pronoun, *syntax.dependents(verb, F.SUBJECT)[:1])}
            if len(persons) == 1:
                verbs.add(verb)
    return verbs


def _person(features: str) -> str:
    found = _PERSON.search(features)
    return found[1] if found else "3"
