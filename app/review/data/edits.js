// How each action changes a sentence's decisions. Every function takes the list and returns a new one.

const replaced = (list, old, fresh) => (list.includes(old) ? list.map((item) => (item === old ? fresh : item)) : [...list, fresh]).filter(Boolean);

/** The decision on a frame or role after `changes`. `was` names the proposal that it corrects. */
function decided(item, changes) {
  const { proposal } = item;
  const decision = { name: item.name, span: item.span, verdict: item.verdict ?? null, ...changes };
  if (proposal && decision.verdict === "rejected") return { name: proposal.name, span: proposal.span, verdict: "rejected" };
  const was = item.decision?.was ?? (proposal && { name: proposal.name, span: proposal.span });
  return was && !same(was, decision) ? { ...decision, was } : decision;
}

function withFrame(decisions, frame, changes, roles = frame.decision?.roles ?? []) {
  const complete = overlay(frame.proposal?.roles ?? [], roles).every((role) => role.verdict);
  const decision = { ...decided(frame, changes), source: frame.proposal?.source, complete, roles };
  return replaced(decisions, frame.decision, decision.verdict || roles.length ? decision : null);
}

/** To accept a role is to accept its frame. A role without a decision or proposal is a new one. */
function withRole(decisions, role, changes) {
  const roles = replaced(role.frame.decision?.roles ?? [], role.decision, changes && decided(role, changes));
  return withFrame(decisions, role.frame, changes?.verdict === "accepted" ? { verdict: "accepted" } : {}, roles);
}

function withRow(decisions, row, changes) {
  if (row !== row.frame) return withRole(decisions, row, changes);
  return changes ? withFrame(decisions, row, changes) : replaced(decisions, row.decision, null);
}

function withWholeFrame(decisions, frame) {
  const open = frame.roles.filter((role) => !role.verdict).map((role) => decided(role, { verdict: "accepted" }));
  return withFrame(decisions, frame, { verdict: "accepted" }, [...(frame.decision?.roles ?? []), ...open]);
}

function isSentenceDecision(decision) {
  const isSpan = (span) => Array.isArray(span) && span.every((index) => typeof decision.tokens[index] === "string");
  const isItem = (item) => typeof item?.name === "string" && isSpan(item.span) && (!item.was || isItem(item.was));
  const isFrame = (frame) => isItem(frame) && Array.isArray(frame.roles) && frame.roles.every(isItem);
  return typeof decision?.id === "string" && Array.isArray(decision.tokens) && Array.isArray(decision.frames) && decision.frames.every(isFrame);
}
