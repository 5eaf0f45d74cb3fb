"""Finds the sentence that each decision was made on, in a corpus that may be renumbered or tokenised anew."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from framecast.corpora.model import Sentence, Span
from framecast.corpora.tokens import TokenMap, comparable, map_span, map_tokens
from framecast.review.decisions import SentenceDecisions
from framecast.review.overlay import Decision, Named

_ENOUGH = 2  # places, to know that a text is not unique


def text_of(tokens: Sequence[str]) -> str:
    """Its letters and digits, which are the same for any tokenisation of a sentence."""
    return "".join(filter(str.isalnum, comparable("".join(tokens))))


def place(decided: Sequence[SentenceDecisions], corpus: Iterable[Sentence]) -> tuple[dict[int, list[Decision]], int]:
    """The decisions for each sentence's place in the corpus, and the number of decided sentences that it lacks.

    A sentence is known by its ID and its text, or by its text alone if that occurs once.
    """
    by_id, by_text = defaultdict(list), defaultdict(list)
    for number, record in enumerate(decided):
        by_id[record.id].append(number)
        by_text[text_of(record.tokens)].append(number)
    sure: dict[int, list[tuple[int, TokenMap]]] = defaultdict(list)
    possible: dict[int, list[tuple[int, TokenMap]]] = defaultdict(list)
    for position, sentence in enumerate(corpus):
        for found, numbers in ((sure, by_id.get(sentence.id)), (possible, by_text.get(text_of(sentence.tokens)))):
            for number in numbers or ():
                if (
                    len(found[number]) < _ENOUGH
                    and (mapping := map_tokens(decided[number].tokens, sentence)) is not None
                ):
                    found[number].append((position, mapping))
    taken = {position for places in sure.values() for position, _ in places}
    placed: dict[int, list[Decision]] = defaultdict(list)
    missing = 0
    for number, record in enumerate(decided):
        places = sure[number] or [found for found in possible[number] if found[0] not in taken]
        if not places or (not sure[number] and len(possible[number]) > 1):
            missing += 1
            continue
        position, mapping = places[0]
        taken.add(position)
        fresh = [_moved(decision, mapping) for decision in record.frames]
        anew = [_subject(decision) for decision in fresh]
        placed[position] = [*(decision for decision in placed[position] if _subject(decision) not in anew), *fresh]
    return placed, missing


def _subject(decision: Decision) -> tuple[Named, Span | None]:
    return decision.was or decision.on, decision.source


def _moved(decision: Decision, mapping: TokenMap) -> Decision:
    def moved(named: Named) -> Named:
        return Named(named.name, map_span(named.span, mapping))

    roles = tuple(_moved(role, mapping) for role in decision.roles)
    return replace(decision, on=moved(decision.on), was=decision.was and moved(decision.was), roles=roles)
