"""Lays decisions over what a projection proposes. `data/overlay.js` does the same in the page."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from framecast.corpora.model import Frame, Role, Sentence, Span, span_of

ACCEPTED, REJECTED = "accepted", "rejected"
MANUAL = "manual"
# Keys that a corpus gains: on what was accepted, and on an accepted frame whose roles were not all looked at.
VERDICT, ROLES_JUDGED = "verdict", "roles_judged"

Item = TypeVar("Item", Frame, Role)


class Named(NamedTuple):
    name: str
    span: Span


@dataclass(frozen=True)
class Decision:
    """On a frame or a role. It names words, not places in a projection, so it holds for the next projection too."""

    on: Named
    verdict: str | None  # None for a frame of which only roles were rejected
    was: Named | None = None  # the proposal that was corrected
    roles: tuple["Decision", ...] = ()
    complete: bool = False  # no role of the frame was left unjudged
    source: Span | None = None  # tells two frames apart that different source words gave to the same word


def was_accepted(item: Frame | Role) -> bool:
    return item.extra.get(VERDICT) == ACCEPTED


def roles_were_judged(frame: Frame) -> bool:
    return frame.extra.get(ROLES_JUDGED) is not False


def _named(item: Frame | Role) -> Named:
    return Named(item.name, item.target if isinstance(item, Frame) else item.span)


# From the surest to the loosest. A rejection holds for that very span only, since another may be right.
_FITS: tuple[Callable[[Frame | Role, Decision], bool], ...] = (
    lambda proposal, decision: _named(proposal) == (decision.was or decision.on) and proposal.source == decision.source,
    lambda proposal, decision: _named(proposal) == (decision.was or decision.on),
    lambda proposal, decision: _named(proposal) == decision.on,
    lambda proposal, decision: (
        decision.verdict != REJECTED
        and proposal.name == decision.on.name
        and not set(_named(proposal).span).isdisjoint(decision.on.span)
    ),
)


def _overlay(proposals: Sequence[Item], decisions: Sequence[Decision]) -> Iterator[tuple[Item | None, Decision | None]]:
    """Each proposal with its decision, then the decisions on what is not proposed."""
    placed: dict[int, Decision] = {}
    left: list[Decision] = list(decisions)
    for fits in _FITS:
        for decision in list(left):
            free = (place for place, item in enumerate(proposals) if place not in placed and fits(item, decision))
            if (place := next(free, None)) is not None:
                placed[place] = decision
                left.remove(decision)
    yield from ((item, placed.get(place)) for place, item in enumerate(proposals))
    yield from ((None, decision) for decision in left)


def _standing(
    proposals: Sequence[Item], decisions: Sequence[Decision], kind: type[Item], counts: Counter[str]
) -> Iterator[tuple[Item, Decision | None]]:
    """What is not rejected, as it was corrected."""
    noun = f"{kind.__name__.lower()}s"
    for item, decision in _overlay(proposals, decisions):
        if decision is None or decision.verdict is None:
            if item:
                yield item, decision
        elif decision.verdict == REJECTED:
            counts[f"{noun} rejected" if decision.on.name else "words with no frame"] += 1
        elif item and _named(item) == decision.on:
            counts[f"{noun} accepted"] += 1
            yield replace(item, extra=item.extra | {VERDICT: ACCEPTED}), decision
        else:
            counts[f"{noun} {'corrected' if item else 'added'}"] += 1
            made = kind(*decision.on, origin=MANUAL, extra=(item.extra if item else {}) | {VERDICT: ACCEPTED})
            if item:
                made.source = item.source
            if isinstance(made, Frame) and isinstance(item, Frame):
                made.roles = item.roles
            yield made, decision


def _once(roles: Iterable[Role]) -> tuple[Role, ...]:
    """A correction may have made a second copy of a role; the accepted one stays."""
    kept: dict[Named, Role] = {}
    for role in roles:
        if _named(role) not in kept or was_accepted(role):
            kept[_named(role)] = role
    return tuple(kept.values())


def corrected(sentence: Sentence, decisions: Sequence[Decision], counts: Counter[str]) -> Sentence:
    """The sentence after the decisions. A word is judged once every frame on it is accepted or rejected."""
    if sentence.frames is None and not decisions:
        return sentence
    frames = []
    for frame, decision in _standing(sentence.frames or (), decisions, Frame, counts):
        if decision:
            roles = _once(role for role, _ in _standing(frame.roles, decision.roles, Role, counts))
            extra = {key: value for key, value in frame.extra.items() if key != ROLES_JUDGED}
            if was_accepted(frame) and not (decision.complete and all(map(was_accepted, roles))):
                extra[ROLES_JUDGED] = False
            frame = replace(frame, roles=roles, extra=extra)
        frames.append(frame)
    seen = [named.span for d in decisions if d.verdict for named in (d.on, d.was) if named]
    # Frames without an origin on words that are judged already are earlier gold, not proposals.
    earlier = set(sentence.judged or ())
    unjudged = [
        f for f in frames if not was_accepted(f) and (f.origin not in (None, MANUAL) or earlier.isdisjoint(f.target))
    ]
    judged = earlier.union(*seen).difference(*(frame.target for frame in unjudged))
    counts["frames left unjudged"] += len(unjudged)
    counts["accepted frames with roles left unjudged"] += sum(not roles_were_judged(frame) for frame in frames)
    return replace(sentence, frames=tuple(frames), judged=span_of(judged))


def without_unjudged(sentence: Sentence) -> Sentence:
    """Only the frames and roles that somebody has looked at."""
    if sentence.frames is None:
        return sentence
    judged = set(sentence.judged or ())
    frames = (frame for frame in sentence.frames if was_accepted(frame) or judged.intersection(frame.target))
    kept = (f if roles_were_judged(f) else replace(f, roles=tuple(filter(was_accepted, f.roles))) for f in frames)
    return replace(sentence, frames=tuple(kept))
