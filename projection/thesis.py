"""The projection models of Padó's chapter 6: align units, then transfer roles along the alignment."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from framecast.alignment.overlap import Overlap, link_matrix
from framecast.alignment.solvers import SOLVERS, weights_of
from framecast.alignment.symmetrise import SYMMETRISATIONS
from framecast.corpora.bits import hull, mask_of
from framecast.corpora.errors import FramecastError, check_choice
from framecast.corpora.model import Link, Links
from framecast.corpora.phrases import chunks, constituents, likely_arguments, trimmed
from framecast.projection.instances import LinkedPair, Placement
from framecast.projection.predicates import Predicate
from framecast.projection.sides import Side

MODELS = ("words", *SOLVERS)
UNITS = {"chunks": chunks, "constituents": constituents}
FILTERS = ("unaligned", "non-content", "arguments")
BEST_FILTERS = {
    "words": (),
    "total": ("unaligned",),
    "edge-cover": ("unaligned",),
    "matching": ("unaligned", "arguments"),
}


@dataclass(frozen=True)
class ThesisModel:
    name: str
    units: str
    filters: tuple[str, ...]
    symmetrisation: str = "intersection"
    convex: bool = True

    def __post_init__(self) -> None:
        check_choice("model", self.name, MODELS)
        check_choice("symmetrisation", self.symmetrisation, SYMMETRISATIONS)
        check_choice(f"units for the model {self.name}", self.units, ["words"] if self.name == "words" else UNITS)
        for name in self.filters:
            check_choice("filter", name, FILTERS)
        if "arguments" in self.filters and self.units != "constituents":
            raise FramecastError("the filter `arguments` needs constituents as units")

    def place(self, pairs: Sequence[LinkedPair]) -> None:
        for pair in pairs:
            projection = _Projection(self, pair.source, pair.target, pair.links)
            for instance in filter(attrgetter("roles"), pair.alive):
                evoking = mask_of(instance.frame.target)
                masks = instance.source_masks(pair.source)
                instance.placements = [projection.role(mask, evoking, instance.predicate) for mask in masks]


def thesis_model(
    name: str,
    units: str | None = None,
    filters: Sequence[str] | None = None,
    symmetrisation: str | None = None,
    convex: bool = True,
) -> ThesisModel:
    """The model with its best units and filters, where none are given."""
    units = units or ("words" if name == "words" else "constituents")
    if filters is None:
        filters = [best for best in BEST_FILTERS.get(name, ()) if best != "arguments" or units == "constituents"]
    return ThesisModel(name, units, tuple(filters), symmetrisation or "intersection", convex)


class Alignment(NamedTuple):
    """A semantic alignment. Units are bit masks."""

    units: list[int]  # the source's, as their kept words, largest first
    images: dict[int, tuple[int, float]]  # by a source unit's kept words: its target units together, and similarity
    kept: int  # the source words that the filters left

    def transfer(self, role: int) -> tuple[int, float]:
        """Equation 6.2 for the maximal units that cover a role, and their mean similarity."""
        image, similarities = 0, []
        left = role & self.kept
        if left in self.images or not left:
            return self.images.get(left, (0, 0.0))
        for words in self.units:
            if not words & ~left:
                left ^= words
                if words in self.images:
                    image |= self.images[words][0]
                    similarities.append(self.images[words][1])
                if not left:
                    break
        if not image:  # a role inside one chunk
            inside = [unit for unit in self.units if left and not left & ~unit]
            return self.images.get(inside[-1], (0, 0.0)) if inside else (0, 0.0)
        return image, sum(similarities) / len(similarities)


class _Projection:
    """One pair under one model. Its alignment serves every frame, unless the argument filter makes it the frame's."""

    def __init__(self, model: ThesisModel, source: Side, target: Side, links: Links) -> None:
        self.model, self.source, self.target = model, source, target
        self.links, self.kept = _filter_words(model, source, target, SYMMETRISATIONS[model.symmetrisation](links))
        self._alignments: dict[int | None, Alignment] = {}

    def alignment(self, predicate: Predicate | None) -> Alignment:
        key = predicate.head if predicate and "arguments" in self.model.filters else None
        if key not in self._alignments:
            self._alignments[key] = self._word_alignment() if self.model.name == "words" else self._align(key)
        return self._alignments[key]

    def _word_alignment(self) -> Alignment:
        """Equation 6.7."""
        images: dict[int, tuple[int, float]] = {}
        for i, j in self.links:
            images[1 << i] = images.get(1 << i, (0, 1.0))[0] | 1 << j, 1.0
        return Alignment(list(images), images, self.kept[0])

    @cached_property
    def _source_nodes(self) -> list[int]:
        """Units that differ only in removed words are one node."""
        return list(dict.fromkeys([words for unit in self._units(self.source) if (words := unit & self.kept[0])]))

    @cached_property
    def _overlap(self) -> Overlap:
        return Overlap(self._source_nodes, link_matrix(self.links, self.source.length, self.target.length))

    def _align(self, predicate: int | None) -> Alignment:
        target, rows = self.target, self._source_nodes
        units = (
            self._units(target)
            if predicate is None
            else likely_arguments(target.sentence, target.syntax, predicate, target.words)
        )
        columns = {unit & self.kept[1]: unit for unit in reversed(units)}  # a node stands for its largest unit
        nodes = sorted(filter(None, columns), key=lambda node: (-columns[node].bit_count(), node))
        images: dict[int, tuple[int, float]] = {}
        if rows and nodes:
            scores = self._overlap.similarity(nodes)
            for i, j in SOLVERS[self.model.name](weights_of(scores)):
                if score := scores.item(i, j):  # an edge without any overlap is as good as one to an empty node
                    image, best = images.get(rows[i], (0, 0.0))
                    images[rows[i]] = image | columns[nodes[j]], max(best, score)
        return Alignment(rows, images, self.kept[0])

    def _units(self, side: Side) -> list[int]:
        if side.syntax is None and not side.sentence.phrases:
            raise FramecastError(
                f"the model {self.model.name} needs trees, and sentence {side.sentence.id} has none; "
                "use a parser, or the default model, or --model words"
            )
        return UNITS[self.model.units](side.sentence, side.syntax, side.words)

    def role(self, span: int, evoking: int, predicate: Predicate | None) -> Placement:
        image, score = self.alignment(predicate).transfer(span)
        if self.model.convex:
            image = hull(image)  # equation 6.17
        if predicate and not span & evoking:  # filling gaps must not swallow the predicate
            image &= ~mask_of(predicate.span)
        image = trimmed(image, self.target.words)
        return Placement(image, score) if image else Placement(0, reason="no aligned unit")


def _filter_words(
    model: ThesisModel, source: Side, target: Side, links: Set[Link]
) -> tuple[list[Link], tuple[int, int]]:
    """The links and the words of each side that remain. Punctuation never counts."""
    ours, theirs = (source.content, target.content) if "non-content" in model.filters else (source.words, target.words)
    remaining = [(i, j) for i, j in links if ours >> i & 1 and theirs >> j & 1]
    if "unaligned" in model.filters:
        return remaining, (mask_of([i for i, _ in remaining]), mask_of([j for _, j in remaining]))
    return remaining, (ours, theirs)
