"""How a sentence's frames differ from gold, by the measure that `eval` uses."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from framecast.corpora.errors import FramecastError
from framecast.corpora.model import Frame, Role, Sentence
from framecast.corpora.tokens import map_words
from framecast.eval.roles import judged_frames, on_gold_tokens, paired_frames, role_keys
from framecast.review.overlay import roles_were_judged

Data = dict[str, Any]


def mark_differences(proposals: Sequence[Data], sentence: Sentence, gold: Sentence) -> list[Data] | None:
    """Notes on each judged proposal how it stands against the gold, and returns the gold's frames."""
    if gold.frames is None or not sentence.tokens:
        return None
    if gold.tokens != sentence.tokens and map_words(gold, sentence) is None:
        ours, theirs = " ".join(sentence.tokens), " ".join(gold.tokens)
        raise FramecastError(f"the gold is another text: sentence {sentence.id} is {ours!r:.50}, not {theirs!r:.50}")
    gold = on_gold_tokens(gold, sentence)
    proposal_of = {id(frame): proposal for frame, proposal in zip(sentence.frames or (), proposals, strict=True)}
    wanted_frames = judged_frames(gold)
    shown: list[Data] = []
    for found, wanted in paired_frames(judged_frames(sentence, gold), wanted_frames):
        if wanted:
            roles = [{"name": role.name, "span": role.span} for role in wanted.roles]
            shown.append({"name": wanted.name, "span": wanted.target, "roles": roles, "missed": found is None})
        if found and wanted:
            proposal = proposal_of[id(found)]
            differs = roles_were_judged(wanted) and _mark_roles(proposal, shown[-1], found, wanted, sentence)
            proposal.update(gold=len(shown) - 1, right=True, against="as in gold", differs=differs)
        elif found:
            other = next((frame.name for frame in wanted_frames if set(frame.target) & set(found.target)), "no frame")
            proposal_of[id(found)].update(against=f"gold: {other}", differs=True)
    return shown


def _mark_roles(proposal: Data, shown: Data, found: Frame, wanted: Frame, sentence: Sentence) -> bool:
    def scored(frame: Frame, marks: list[Data]) -> list[tuple[Any, Role, Data]]:
        keys = (role_keys(replace(frame, roles=(role,)), sentence) for role in frame.roles)
        return [(key, role, mark) for key, role, mark in zip(keys, frame.roles, marks, strict=True) if key]

    left, wrong = scored(wanted, shown["roles"]), []
    for key, role, mark in scored(found, proposal["roles"]):
        if same := next((item for item in left if item[0] == key), None):
            left.remove(same)
            mark.update(right=True, against="as in gold")
        else:
            wrong.append((role, mark))
    for role, mark in wrong:
        if namesake := next((item for item in left if item[1].name == role.name), None):
            left.remove(namesake)
        mark["against"] = f"gold: {sentence.words(namesake[1].span)}" if namesake else "not in gold"
    for _, _, mark in left:
        mark["missed"] = True
    return bool(wrong or left)
