"""Features of a role's candidate spans. None names a word, a tag set or a frame, so they serve any language."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framecast.corpora.bits import mask_of, matrix_of
from framecast.projection import candidates
from framecast.projection.candidates import KINDS, SLOTS, Phrases
from framecast.projection.evidence import Array, Channel, link_weights
from framecast.projection.instances import Instance, LinkedPair
from framecast.projection.sides import FUNCTION_CLASSES, PATHS, WORD_CLASSES, Side

Integers = NDArray[np.intp]
CHANNELS = len(Channel)


class Shapes(NamedTuple):
    """How spans sit in their sentence. The same is measured of source roles and of target candidates."""

    classes: Integers  # of the word before, the first, the last, the word after and the head
    function: Integers
    path: Integers
    # Words, characters, inner punctuation, words attached outside, outside words attached; from the predicate, the
    # signed distance and the punctuation passed.
    sizes: Array


class Measures(NamedTuple):
    """What is gathered pair by pair, for roles × slots, so that the rest is computed for a whole shard at once."""

    role_mass: Array  # roles × channels
    conditions: Array  # roles × (soft links, one set of links, target tree, source tree, predicate's link)
    kinds: Integers  # -1 for an empty slot
    inside: Array  # link weight of the span's words: to the role and to anything by channel, to other roles, …
    around: Array  # the like for the word before, the first, the last, the word after and the head
    stranded: Array  # unlinked words that hang from the span, and those that would carry it on to the left and right
    predicates: Integers  # roles × 1 × the class of the source's and of the target's predicate
    source: Shapes
    target: Shapes


def _shapes(side: Side, spans: Array, paths: Integers, predicates: Integers) -> tuple[Shapes, Integers]:
    """Of roles × slots × words. Also gives the positions that `Shapes.classes` describes."""
    length, words = side.length, spans * side.is_word
    firsts, lasts = words.argmax(axis=2), length - 1 - words[..., ::-1].argmax(axis=2)
    heads = (words * (length + 1 - np.array(side.depths, np.float32))).argmax(axis=2)
    places = np.stack([firsts - 1, firsts, lasts, lasts + 1, heads], axis=2)
    sizes = np.zeros((*firsts.shape, 7), np.float32)
    sizes[..., 0] = words.sum(axis=2)
    sizes[..., 1] = words @ np.array(list(map(len, side.sentence.tokens)), np.float32)
    sizes[..., 2] = spans.sum(axis=2) - sizes[..., 0]
    if side.syntax:
        governors = np.array(side.syntax.heads)
        attached = spans[..., governors] * (side.is_word * (governors >= 0))
        within = (attached * spans).sum(axis=2)
        sizes[..., 3], sizes[..., 4] = sizes[..., 0] - within, attached.sum(axis=2) - within
    sizes[..., 5] = np.maximum(firsts - predicates[:, None], 0) + np.minimum(lasts - predicates[:, None], 0)
    pauses = np.cumsum(1 - side.is_word)
    at = pauses[predicates][:, None]
    sizes[..., 6] = np.maximum(pauses[firsts] - at, 0) + np.maximum(at - pauses[lasts], 0)
    path = paths[np.arange(len(spans))[:, None], heads]
    return Shapes(np.array(side.word_classes)[places], np.array(side.function_classes)[heads], path, sizes), places


def _stranded(side: Side, spans: Array, places: Integers, unlinked: Array) -> Array:
    stranded = np.zeros((*spans.shape[:2], 3), np.float32)
    if side.syntax:
        governors = np.array(side.syntax.heads)
        stranded[..., 0] = (spans[..., governors] * (1 - spans)) @ (unlinked * (governors >= 0))
    stops = np.concatenate([[-1], np.flatnonzero(unlinked < 0.5), [side.length]])
    before, after = places[..., 0], places[..., 3]
    stranded[..., 1] = before - stops[np.searchsorted(stops, before, "right") - 1]
    stranded[..., 2] = stops[np.searchsorted(stops, after)] - after
    return stranded


def measure(pair: LinkedPair, instances: Sequence[Instance]) -> tuple[list[list[int]], Measures]:
    """The candidates of every role of these instances, which all have a predicate, and their measures."""
    source, target = pair.source, pair.target
    phrases = Phrases(target)
    boundaries = phrases.boundaries()
    masks: list[int] = []
    rows = []
    for instance in instances:
        predicate = instance.predicate
        assert predicate is not None
        phrases.add_rests(predicate.head)
        own, evoking = instance.source_masks(source), mask_of(instance.frame.target)
        lead = source.head_of(instance.frame.target)
        shared = source.paths(lead), target.paths(predicate.head), lead, predicate.head
        everything = mask_of(index for role in instance.roles for index in role.span)
        for mask in own:
            masks += mask, everything & ~mask, evoking & ~mask
            rows.append((*shared, 0 if mask & evoking else mask_of(predicate.span), predicate.strength))
    source_paths, target_paths, leads, predicates, bars, strengths = zip(*rows, strict=True)
    count, paths = len(rows), np.array(target_paths)
    roles = matrix_of(masks, source.length).reshape(count, 3, -1)
    source_shapes, source_places = _shapes(source, roles[:, :1], np.array(source_paths), np.array(leads))

    weights = link_weights(pair)
    mean = weights[: Channel.CONTENT].mean(axis=0)
    words = np.zeros((count, target.length + 1, 2 * CHANNELS + 8), np.float32)  # the last word is the sentence's edge
    body = words[:, :-1]
    body[..., :CHANNELS] = (roles[:, 0] @ weights).transpose(1, 2, 0)
    body[..., CHANNELS : 2 * CHANNELS] = weights.sum(axis=1).T
    to_role, to_other_roles, to_predicate = (roles @ mean).transpose(1, 0, 2)
    total = mean.sum(axis=0)
    to_ends = mean[source_places[:, 0, [1, 2, 4]]].transpose(1, 0, 2)
    unlinked = target.is_word * np.maximum(1 - 2 * total, 0)
    for index, column in enumerate((to_other_roles, to_predicate, *to_ends, unlinked, *boundaries), 2 * CHANNELS):
        body[..., index] = column

    gain = 2 * to_role - total - 0.02 * target.is_word
    chosen = candidates.choose(phrases, boundaries, gain, matrix_of(bars, target.length), paths)
    padded = [mask for found in chosen for mask in (*found, *(0,) * (SLOTS - len(found)))]
    spans = matrix_of(padded, target.length).reshape(count, SLOTS, -1)
    target_shapes, places = _shapes(target, spans, paths, np.array(predicates))
    links = pair.links
    flags = links.soft is not None, links.forward == links.reverse, target.syntax is not None, source.syntax is not None
    return [list(found) for found in chosen], Measures(
        body[..., :CHANNELS].sum(axis=1),
        np.array([(*flags, strength) for strength in strengths], np.float32),
        np.array([(*found.values(), *(-1,) * (SLOTS - len(found))) for found in chosen]),
        spans @ body,
        words[np.arange(count)[:, None, None], places],
        _stranded(target, spans, places, unlinked),
        np.array([[[source.word_classes[a], target.word_classes[b]]] for a, b in zip(leads, predicates, strict=True)]),
        source_shapes,
        target_shapes,
    )


def joined(parts: Sequence[Measures]) -> Measures:
    *arrays, sources, targets = zip(*parts, strict=True)
    shapes = [Shapes(*map(np.concatenate, zip(*side, strict=True))) for side in (sources, targets)]
    return Measures._make([*map(np.concatenate, arrays), *shapes])


def _one_hot(values: Integers, size: int) -> Array:
    return np.eye(size, dtype=np.float32)[values].reshape(*values.shape[:2], -1)


def _squashed(values: Array) -> Array:
    return np.sign(values) * np.log1p(np.abs(values))


def role_features(measures: Measures) -> Array:
    """Roles × features: what is the same for all of a role's candidates, and for leaving it empty."""
    source = measures.source
    parts = (
        measures.conditions[:, None],
        np.log1p(measures.role_mass)[:, None],
        measures.role_mass[:, None] / np.maximum(source.sizes[..., :1], 1),
        _squashed(source.sizes),
        _one_hot(source.classes[..., [1, 4]], WORD_CLASSES),
        _one_hot(measures.predicates, WORD_CLASSES),
        measures.predicates[..., :1] == measures.predicates[..., 1:],
        _one_hot(source.function, FUNCTION_CLASSES),
        _one_hot(source.path, PATHS),
    )
    return np.concatenate(parts, axis=2, dtype=np.float32)[:, 0]


def span_features(measures: Measures) -> Array:
    """Roles × slots × features."""
    source, target, mass = measures.source, measures.target, measures.role_mass[:, None]
    to_role, to_all = measures.inside[..., :CHANNELS], measures.inside[..., CHANNELS : 2 * CHANNELS]
    missed, foreign = np.maximum(mass - to_role, 0), np.maximum(to_all - to_role, 0)
    near_role = measures.around[..., : Channel.CONTENT].mean(axis=3)
    near_other = measures.around[..., CHANNELS : CHANNELS + Channel.CONTENT].mean(axis=3) - near_role
    extras = measures.around[..., 2 * CHANNELS :]
    ratios = np.log((target.sizes[..., :2] + (1, 4)) / (source.sizes[..., :2] + (1, 4)))
    has_trees = (measures.conditions[:, 2] * measures.conditions[:, 3])[:, None, None]
    same = np.stack([target.function == source.function, target.path == source.path], axis=2)
    parts = (
        (to_role + 0.1) / (mass + 0.2),
        (to_role + 0.1) / (to_all + 0.2),
        np.log1p(missed),
        np.log1p(foreign),
        np.log1p(measures.inside[..., 2 * CHANNELS : 2 * CHANNELS + 6]),
        np.log1p(measures.stranded),
        near_role,
        near_other,
        extras[:, :, [1, 2, 4, 1, 2, 0, 3], [2, 3, 4, 6, 7, 1, 1]],  # ends and heads linked; phrase edges; predicate
        ratios,
        np.abs(ratios),
        _squashed(target.sizes),
        np.abs(_squashed(target.sizes[..., 2:]) - _squashed(source.sizes[..., 2:])),
        np.log1p(np.abs(target.sizes[..., 5:6])),
        (target.classes == source.classes) & (target.classes > 0),
        same * has_trees,
        _one_hot(target.classes, WORD_CLASSES),
        _one_hot(target.function, FUNCTION_CLASSES),
        _one_hot(target.path, PATHS),
        _one_hot(measures.kinds, KINDS),
    )
    return np.concatenate(parts, axis=2, dtype=np.float32)
