// Lays decisions over what a projection proposes. `overlay.py` does the same when the decisions are applied.

const sameSpan = (a, b) => a.length === b.length && a.every((index, place) => index === b[place]);
const same = (a, b) => a.name === b.name && sameSpan(a.span, b.span);

// From the surest to the loosest. A rejection holds for that very span only, since another may be right.
const FITS = [
  // Two source words may give one target word the same frame twice.
  (proposal, decision) => same(proposal, decision.was ?? decision) && sameSpan(proposal.source ?? [], decision.source ?? []),
  (proposal, decision) => same(proposal, decision.was ?? decision),
  (proposal, decision) => same(proposal, decision),
  (proposal, { name, span, verdict }) =>
    verdict !== "rejected" && proposal.name === name && proposal.span.some((index) => span.includes(index)),
];

/** Each proposal with its decision, then the decisions on what is not proposed. */
function overlay(proposals, decisions = []) {
  const items = proposals.map((proposal) => ({ proposal }));
  let left = decisions;
  for (const fits of FITS) {
    left = left.filter((decision) => {
      const item = items.find((other) => !other.decision && fits(other.proposal, decision));
      if (item) item.decision = decision;
      return !item;
    });
  }
  const added = left.filter(({ verdict }) => verdict).map((decision) => ({ decision }));
  return [...items, ...added].map(({ proposal, decision }) => {
    const { name, span } = decision?.verdict ? decision : proposal;
    const changed = !(proposal && same(proposal, { name, span }));
    return { proposal, decision, name, span, changed, verdict: decision?.verdict ?? proposal?.verdict };
  });
}

/** A sentence's frames as they stand. A frame is `done` when it is rejected, or accepted with all its roles judged. */
function framesOf(pair, decisions) {
  return overlay(pair.frames, decisions).map((frame) => {
    const roles = overlay(frame.proposal?.roles ?? [], frame.decision?.roles);
    const complete = (frame.decision ?? frame.proposal).complete && roles.every((role) => role.verdict);
    return { ...frame, roles, done: frame.verdict === "rejected" || (frame.verdict === "accepted" && complete) };
  });
}
