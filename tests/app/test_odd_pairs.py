"""Stages work on whole batches as arrays, so a batch may be empty, or hold nothing but an odd pair."""

from dataclasses import replace

import pytest
from samples import frame, parsed

from framecast import Bitext, Sentence, count_links, find_paraphrases, project

BUYS = parsed("Kim/PROPN/2/nsubj buys/VERB/0/root it/PRON/2/obj", (frame("Commerce_buy", [1], Buyer=[0], Goods=[2]),))
KAUFT = parsed("Kim/PROPN/2/nsubj kauft/VERB/0/root es/PRON/2/obj", (frame("Commerce_buy", [1]),))
USUAL = BUYS, KAUFT, "0-0 1-1 2-2"
ODD = {
    "empty": (BUYS, Sentence("", (), frames=()), ""),
    "no links": (BUYS, KAUFT, ""),
    "only punctuation": (BUYS, parsed("./PUNCT/0/root", ()), "0-0 1-0"),
    "only the predicate": (BUYS, parsed("kauft/VERB/0/root", (frame("Commerce_buy", [0]),)), "1-0"),
    "no roles": (replace(BUYS, frames=(frame("Commerce_buy", [1]),)), KAUFT, "1-1"),
}


@pytest.fixture
def bitext(file):
    def make(*pairs):
        sources, targets, links = zip(*pairs, strict=True)
        return Bitext(sources, targets, lang="de", links=file("links.txt", "\n".join(links) + "\n"), link_base=0)

    return make


def roles(sentence):
    return [(role.name, role.span) for each in sentence.frames for role in each.roles]


@pytest.mark.parametrize("model", [None, "words", "total", "edge-cover", "matching"])
@pytest.mark.parametrize("odd", ODD)
def test_an_odd_pair_gets_no_roles_and_leaves_its_neighbour_alone(bitext, odd, model):
    (alone,) = project(bitext(ODD[odd]), model=model, all_frames=True)
    first, second = project(bitext(ODD[odd], USUAL), model=model, all_frames=True)
    assert roles(alone) == roles(first) == []
    assert roles(second) == [("Buyer", (0,)), ("Goods", (2,))]


@pytest.mark.parametrize("odd", ODD)
def test_an_odd_pair_is_counted(bitext, odd):
    counts = count_links(bitext(ODD[odd]))
    assert (counts.pairs, counts.links.total()) == (odd != "empty", odd in ("only the predicate", "no roles"))
    assert find_paraphrases(bitext(ODD[odd])).paraphrases == []


def test_the_longest_sentence_allowed_is_projected(bitext):
    filler = " ".join(f"w{n}/NOUN/3/nmod" for n in range(497))
    source, target = (parsed(f"Kim/PROPN/2/nsubj {verb}/VERB/0/root it/PRON/2/obj {filler}") for verb in ("a", "b"))
    source.frames = (frame("Commerce_buy", [1], Buyer=[0], Goods=range(2, 500)),)
    (found,) = project(bitext((source, target, " ".join(f"{n}-{n}" for n in range(500)))), all_frames=True)
    assert roles(found) == [("Buyer", (0,)), ("Goods", tuple(range(2, 500)))]
