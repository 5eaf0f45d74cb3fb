"""Frames and roles of a system against gold, as counts for each sentence."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from framecast.corpora.errors import FramecastError
from framecast.corpora.model import Frame, Role, Sentence, Span, is_word
from framecast.corpora.syntax import Syntax
from framecast.corpora.tokens import excerpts, map_span, map_words


class Match(NamedTuple):
    right: int = 0
    proposed: int = 0
    gold: int = 0

    @classmethod
    def between(cls, proposed: Iterable[Hashable], gold: Iterable[Hashable]) -> "Match":
        ours, theirs = Counter(proposed), Counter(gold)
        return cls((ours & theirs).total(), ours.total(), theirs.total())

    @classmethod
    def total(cls, matches: Iterable["Match"]) -> "Match":
        return cls(*map(sum, zip(*matches, strict=True)))


def on_gold_tokens(system: Sentence, gold: Sentence) -> Sentence:
    """The system's sentence with its spans counted in the gold's tokens."""
    if system.tokens == gold.tokens or not system.frames:
        return (
            replace(gold, frames=system.frames or (), judged=system.judged) if system.is_raw else _checked(system, gold)
        )
    mapping = map_words(_checked(system, gold), gold) or []

    def moved(role: Role) -> Role:
        head = None if role.head is None or not mapping[role.head] else mapping[role.head][0]
        return replace(role, span=map_span(role.span, mapping), head=head)

    frames = (replace(f, target=map_span(f.target, mapping), roles=tuple(map(moved, f.roles))) for f in system.frames)
    return replace(gold, frames=tuple(frames), judged=system.judged and map_span(system.judged, mapping))


def _checked(system: Sentence, gold: Sentence) -> Sentence:
    if system.tokens and system.tokens != gold.tokens and map_words(system, gold) is None:
        ours, theirs = excerpts(system.tokens, gold.tokens)
        raise FramecastError(f"sentence {gold.id} is {theirs} in the gold but {ours} in the system's file")
    return system


def judged_frames(sentence: Sentence, gold: Sentence | None = None) -> list[Frame]:
    """The sentence's frames on words that the gold has looked at."""
    gold = gold or sentence
    if gold.frames is None:
        return []
    judged = None if gold.judged is None else set(gold.judged)
    return [frame for frame in sentence.frames or () if judged is None or judged.intersection(frame.target)]


def _meet(span: Span, other: Span) -> bool:
    return span == other or not set(span).isdisjoint(other)


def paired_frames(proposed: Sequence[Frame], gold: Sequence[Frame]) -> Iterator[tuple[Frame | None, Frame | None]]:
    """Each frame once, beside the frame of the same name and an overlapping target if the other side has one."""
    left = list(proposed)
    for wanted in gold:
        fitting = [frame for frame in left if frame.name == wanted.name and _meet(frame.target, wanted.target)]
        found = max(fitting, key=lambda frame: frame.target == wanted.target, default=None)
        left = [frame for frame in left if frame is not found]
        yield found, wanted
    yield from ((frame, None) for frame in left)


def parallel_frames(system: Sentence, gold: Sentence, source: Sentence) -> Iterator[tuple[Frame | None, Frame]]:
    """The gold frames that the source's gold has too, each with the system's frame for it: the thesis's condition.

    The thesis scores roles with the frame given, so the system's frame counts wherever its target fell.
    """
    available = Counter(frame.name for frame in judged_frames(source))
    pairs = list(paired_frames(system.frames or (), judged_frames(gold)))
    astray = [found for found, wanted in pairs if found and not wanted and from_judged(found, source)]
    for found, wanted in sorted(pairs, key=lambda pair: pair[0] is None):
        if wanted and available[wanted.name] > 0:
            available[wanted.name] -= 1
            if found is None and (found := next((f for f in astray if f.name == wanted.name), None)):
                astray.remove(found)
            yield found, wanted


def from_judged(frame: Frame, source: Sentence) -> bool:
    return frame.source is None or source.judged is None or bool(set(frame.source) & set(source.judged))


def role_keys(frame: Frame | None, gold: Sentence, syntax: Syntax | None = None) -> list[tuple[str, Span]]:
    """What must be equal for a role to be right: its name, and its words or, given `syntax`, its head."""
    keys = []
    for role in frame.roles if frame else ():
        if words := tuple(index for index in role.span if is_word(gold.tokens[index])):
            keys.append((role.name, (syntax.head_of(words),) if syntax else words))
    return keys


def _roles_judged(pair: tuple[Frame | None, Frame | None]) -> bool:
    """A reviewer may have accepted a frame without looking at its roles."""
    return pair[1] is None or pair[1].extra.get("roles_judged") is not False


@dataclass
class RoleCounts:
    """Rows of (right, proposed, gold), one for each sentence, and the same counts by frame and by role."""

    rows: list[Match] = field(default_factory=list)
    by_frame: dict[str, list[Match]] = field(default_factory=lambda: defaultdict(list))
    by_role: dict[str, list[Match]] = field(default_factory=lambda: defaultdict(list))

    def add(self, pairs: Iterable[tuple[Frame | None, Frame | None]], gold: Sentence, by_head: bool = False) -> None:
        syntax = Syntax(gold) if by_head and gold.tokens and gold.heads else None
        matches = []
        for found, wanted in filter(_roles_judged, pairs):
            ours, theirs = role_keys(found, gold, syntax), role_keys(wanted, gold, syntax)
            frame = wanted or found
            assert frame is not None
            matches.append(Match.between(ours, theirs))
            self.by_frame[frame.name].append(matches[-1])
            for name in {name for name, _ in ours + theirs}:
                named = ([key for key in keys if key[0] == name] for keys in (ours, theirs))
                self.by_role[name].append(Match.between(*named))
        self.rows.append(Match.total(matches))


def count_roles(
    system: Iterable[Sentence],
    gold: Iterable[Sentence],
    source: Iterable[Sentence] | None = None,
    by_head: bool = False,
) -> RoleCounts:
    """With the source's gold, the thesis's measure (section 7.1.3); without, end to end over all judged frames."""
    counts = RoleCounts()
    sources = None if source is None else iter(source)
    for proposed, wanted in zip(system, gold, strict=True):
        proposed = on_gold_tokens(proposed, wanted)
        if sources is None:
            counts.add(paired_frames(judged_frames(proposed, wanted), judged_frames(wanted)), wanted, by_head)
        else:
            counts.add(parallel_frames(proposed, wanted, next(sources)), wanted, by_head)
    return counts


def source_errors(automatic: Sentence, gold: Sentence) -> int:
    """Roles that a labeller missed, invented or gave the wrong span, for the bands of table 7.7."""
    errors = 0
    pairs = paired_frames(judged_frames(on_gold_tokens(automatic, gold), gold), judged_frames(gold))
    for found, wanted in filter(_roles_judged, pairs):
        ours, theirs = Counter(role_keys(found, gold)), Counter(role_keys(wanted, gold))
        invented, missed = (Counter(name for name, _ in keys.elements()) for keys in (ours - theirs, theirs - ours))
        errors += (invented | missed).total()
    return errors
