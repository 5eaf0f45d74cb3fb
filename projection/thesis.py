"""The projection models of Padó's chapter 6: align units, then transfer roles along the alignment."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from framecast.alignment.arrays import Array
from framecast.alignment.overlap import Comparison, similarities
from framecast.alignment.solvers import SOLVERS, weights_of
from framecast.alignment.symmetrise import SYMMETRISATIONS
from framecast.corpora.bits import hull, mask_of, mask_of_span
from framecast.corpora.errors import FramecastError, check_choice
from framecast.corpora.model import Link
from framecast.corpora.phrases import chunks, constituents, likely_arguments, trimmed
from framecast.projection.instances import Instance, LinkedPair, Placement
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
_NOWHERE = Placement(0, reason="no aligned unit")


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
        with_roles = ((pair, [instance for instance in pair.alive if instance.roles]) for pair in pairs)
        projections = [_Projection(self, pair, instances) for pair, instances in with_roles if instances]
        if self.name == "words":
            for projection in projections:
                projection.align_words()
        else:
            for projection, scores in zip(
                projections, similarities([p.comparison() for p in projections]), strict=True
            ):
                projection.align_units(scores)
        for projection in projections:
            projection.place_roles()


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


@dataclass(slots=True)
class Alignment:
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

    def __init__(self, model: ThesisModel, pair: LinkedPair, instances: list[Instance]) -> None:
        self.model, self.source, self.target, self.instances = model, pair.source, pair.target, instances
        links = SYMMETRISATIONS[model.symmetrisation](pair.links)
        self.links, self.kept = _filter_words(model, pair.source, pair.target, links)
        by_predicate = "arguments" in model.filters
        self.keys = [each.predicate.head if by_predicate and each.predicate else None for each in instances]
        self.alignments: dict[int | None, Alignment] = {}

    def align_words(self) -> None:
        """Equation 6.7."""
        images: dict[int, tuple[int, float]] = {}
        for i, j in self.links:
            images[1 << i] = images.get(1 << i, (0, 1.0))[0] | 1 << j, 1.0
        self.alignments[None] = Alignment(list(images), images, self.kept[0])

    def comparison(self) -> Comparison:
        """The source's nodes, and the target's for one predicate after the other.

        Units that differ only in removed words are one node, which stands for the largest of them.
        """
        source, target, (ours, theirs) = self.source, self.target, self.kept
        self.rows = list(filter(None, dict.fromkeys(map(ours.__and__, self._units(source)))))
        self.columns: dict[int | None, list[int]] = {}
        nodes: list[int] = []
        for key in dict.fromkeys(self.keys):
            largest = {unit & theirs: unit for unit in reversed(self._units(target, key))}
            largest.pop(0, None)
            self.columns[key] = units = sorted(
                map(largest.__getitem__, sorted(largest)), key=int.bit_count, reverse=True
            )
            nodes += map(theirs.__and__, units)
        return Comparison(self.rows, nodes, self.links, (source.length, target.length))

    def _units(self, side: Side, predicate: int | None = None) -> list[int]:
        if side.syntax is None and not side.sentence.phrases:
            raise FramecastError(
                f"the model {self.model.name} needs trees, and sentence {side.sentence.id} has none; "
                "use a parser, or the default model, or --model words"
            )
        if predicate is None:
            return UNITS[self.model.units](side.sentence, side.syntax, side.words)
        return likely_arguments(side.sentence, side.syntax, predicate, side.words)

    def align_units(self, scores: Array) -> None:
        solve, rows, weights, start = SOLVERS[self.model.name], self.rows, weights_of(scores), 0
        for key, units in self.columns.items():
            images: dict[int, tuple[int, float]] = {}
            for i, j in solve(weights[:, start : start + len(units)]) if rows and units else ():
                if score := scores.item(i, start + j):  # an edge without overlap is as good as one to an empty node
                    known = images.get(rows[i])
                    images[rows[i]] = (known[0] | units[j], max(known[1], score)) if known else (units[j], score)
            self.alignments[key] = Alignment(rows, images, self.kept[0])
            start += len(units)

    def place_roles(self) -> None:
        convex, words = self.model.convex, self.target.words
        for instance, key in zip(self.instances, self.keys, strict=True):
            transfer, evoking = self.alignments[key].transfer, mask_of_span(instance.frame.target)
            predicate = mask_of_span(instance.predicate.span) if instance.predicate else 0
            instance.placements = placements = []
            for span in instance.source_masks(self.source):
                image, score = transfer(span)
                if convex:
                    image = hull(image)  # equation 6.17
                if not span & evoking:  # filling gaps must not swallow the predicate
                    image &= ~predicate
                image = trimmed(image, words)
                placements.append(Placement(image, score) if image else _NOWHERE)


def _filter_words(
    model: ThesisModel, source: Side, target: Side, links: Set[Link]
) -> tuple[list[Link], tuple[int, int]]:
    """The links and the words of each side that remain. Punctuation never counts."""
    ours, theirs = (source.content, target.content) if "non-content" in model.filters else (source.words, target.words)
    remaining = [(i, j) for i, j in links if ours >> i & 1 and theirs >> j & 1]
    if "unaligned" in model.filters:
        return remaining, (mask_of([i for i, _ in remaining]), mask_of([j for _, j in remaining]))
    return remaining, (ours, theirs)
