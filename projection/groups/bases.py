"""Base frames, the known partial paraphrases of a frame, from FrameNet's relations."""

from collections import defaultdict
from collections.abc import Iterator

from framecast.corpora.framenet import Inventory

RELATIONS = ("Causative_of", "Inchoative_of", "Perspective_on")

Bases = dict[str, frozenset[tuple[str, str]]]
"""For each base frame, the pairs of a role of the target frame and a role of the base that may stand for it."""


def _neighbours(frame: str, inventory: Inventory) -> Iterator[tuple[str, set[tuple[str, str]]]]:
    for relation in inventory.relations_of(frame):
        if relation.kind in RELATIONS:
            if relation.parent == frame:
                yield relation.child, set(relation.roles)
            else:
                yield relation.parent, {(child, parent) for parent, child in relation.roles}


def related_bases(frame: str, inventory: Inventory) -> Bases:
    """The frames within two relations: from causing a change to the state, or from buying to selling."""
    near = dict(_neighbours(frame, inventory))
    found = defaultdict(set, near)
    for middle, first in near.items():
        for base, second in _neighbours(middle, inventory):
            if base != frame and base not in near:
                found[base] |= {(role, last) for role, one in first for other, last in second if one == other}
    # Where the base has only a peripheral role, as *die* has for its cause, an embedding frame may as well supply it.
    cores = {base: inventory.frames[base].core_roles for base in found if base in inventory.frames}
    return {base: frozenset(pair for pair in found[base] if pair[1] in core) for base, core in sorted(cores.items())}
