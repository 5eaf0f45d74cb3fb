import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from framecast.corpora.parsing.spacy_rules import RememberingMatcher

PATTERNS = [
    [[{"TAG": "A"}]],
    [[{"LOWER": {"IN": ["a", "b"]}, "DEP": "x"}], [{"LOWER": "b"}, {"TAG": "B"}]],
    [[{"ORTH": "B"}]],
    [[{"LOWER": "a", "OP": "+"}]],
    [[{"IS_SPACE": True}]],
]
nlp = spacy.blank("xx")
plain, quick = (nlp.add_pipe("attribute_ruler", name) for name in ("plain", "quick"))
for ruler in plain, quick:
    ruler.add_patterns({"patterns": patterns, "attrs": {"LEMMA": "x"}} for patterns in PATTERNS)
quick.matcher = RememberingMatcher(quick)


@given(st.lists(st.tuples(*map(st.sampled_from, ("abB ", "AB", "xy"))), min_size=1, max_size=6))
def test_the_ruler_finds_the_same_matches(tokens):
    words, tags, relations = map(list, zip(*tokens, strict=True))
    doc = Doc(nlp.vocab, words, tags=tags, deps=relations)
    assert quick.match(doc) == plain.match(doc)
