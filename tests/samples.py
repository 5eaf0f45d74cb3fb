"""Small sentences for tests."""

from framecast import Frame, Links, Pair, Role, Sentence


def parsed(text, frames=None):
    """From `word/POS/head/relation` for each word, with heads counted from 1."""
    tokens, pos, heads, relations = zip(*(word.split("/") for word in text.split()), strict=True)
    return Sentence("1", tokens, pos=pos, heads=tuple(int(h) - 1 for h in heads), relations=relations, frames=frames)


def frame(name, target, **roles):
    return Frame(name, tuple(target), tuple(Role(role, tuple(span)) for role, span in roles.items()))


def promise():
    """The pair of Padó's figure 6.1, whose links miss *be*, *on* and *kommen*."""
    source = parsed(
        "Kim/PROPN/2/nsubj promised/VERB/0/root to/PART/6/mark be/AUX/6/cop on/ADP/6/case time/NOUN/2/xcomp",
        (frame("Commitment", [1], Speaker=[0], Message=[2, 3, 4, 5]),),
    )
    target = parsed(
        "Kim/PROPN/2/sb versprach/VERB/0/ROOT ,/PUNCT/2/punct pünktlich/ADV/6/mo zu/PART/6/pm kommen/VERB/2/oc"
    )
    return Pair(source, target, Links.of([(0, 0), (1, 1), (2, 4), (5, 3)]))


def role_words(sentence):
    return {role.name: sentence.words(role.span) for found in sentence.frames for role in found.roles}
