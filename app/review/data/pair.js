// One sentence pair: the two sentences, and under them a row for each frame and role.

/**
 * A row is a frame or role with a `kind`: "judgeable", "dropped" by the projection, or "missed" (only in the gold).
 * A frame's row has its roles' rows in `rows`, and every row has its frame's row as `frame`.
 */
function rowsOf(pair, decisions) {
  const dropped = pair.dropped ?? [];
  const gold = pair.gold ?? [];
  const frames = framesOf(pair, decisions).map((frame) => judgeable(frame, dropped));
  const lost = dropped.filter(({ name }) => !frames.some((frame) => frame.name === name && !frame.proposal));
  const rows = [
    ...frames,
    ...gold.filter((frame) => frame.missed).map((frame) => ({ ...frame, kind: "missed", roles: [], goldFrame: frame })),
    ...lost.map((frame) => ({ ...frame, kind: "dropped", roles: [], lost: frame.roles })),
  ];
  for (const frame of rows) {
    frame.goldFrame ??= gold[frame.proposal?.gold];
    const lostRoles = frame.lost ?? frame.proposal?.dropped ?? [];
    const missed = (frame.goldFrame?.roles ?? []).filter((role) => role.missed);
    frame.rows = [
      ...frame.roles.map((role) => judgeable(role, lostRoles)),
      ...lostRoles.filter(({ name }) => !frame.roles.some((role) => role.name === name && !role.proposal))
        .map((role) => ({ ...role, kind: "dropped" })),
      ...missed.map((role) => ({ ...role, kind: "missed" })),
    ];
    const names = [...new Set([...frame.rows, ...(frame.goldFrame?.roles ?? [])].map(({ name }) => name))];
    frame.colourOf = (name) => names.indexOf(name);
    for (const row of [frame, ...frame.rows]) row.frame = frame;
  }
  return rows;
}

/** What was added by hand takes its source words from what was dropped under the same name. */
function judgeable(item, dropped) {
  const from = item.proposal ?? dropped.find(({ name }) => name === item.name);
  return { ...item, kind: "judgeable", source: from?.source, lemmas: from?.lemmas };
}

function drawPairStage(pair, cursor) {
  const frame = cursor?.frame;
  const layer = (row, span) =>
    ({ name: row === frame ? "" : row.name, span, colour: row === frame ? null : frame.colourOf(row.name), focused: row === cursor });
  const rows = frame ? [frame, ...frame.rows].filter(({ kind }) => kind !== "missed") : [];
  const standing = frame?.verdict === "rejected" ? [frame] : rows.filter(({ verdict }) => verdict !== "rejected");
  const gold = frame?.goldFrame;
  return drawStage([
    pair.source && { side: "source", caption: page.sourceLang, tokens: pair.source, layers: rows.map((row) => layer(row, row.source)) },
    { side: "target", caption: page.lang, tokens: pair.tokens, layers: standing.map((row) => layer(row, row.span)) },
    gold && (frame.kind === "missed" || frame.proposal.differs) && {
      side: "gold", caption: "gold", tokens: pair.tokens,
      layers: [{ span: gold.span }, ...gold.roles.map((role) => layer(role, role.span))],
    },
  ], pair.source && pair.links);
}

function notesOn(row, pair) {
  const note = (kind, text) => h(`span.note.${kind}`, {}, text);
  if (row.kind === "dropped") return row.reason && note("lost", `dropped: ${row.reason}`);
  if (row.kind === "missed") return note("wrong", "only in gold");
  const { proposal, frame } = row;
  const known = inventory.get(frame.name)?.roles;
  const foreign = row !== frame && known?.length && !known.some(([name]) => name === row.name);
  const was = proposal && (proposal.name === row.name ? wordsOf(pair.tokens, proposal.span) : proposal.name);
  return [
    foreign && row.verdict !== "rejected" && note("wrong", `not a role of ${frame.name}`),
    row.changed && row.name && !page.blind && (proposal || row.verdict === "accepted") && note("edited", proposal ? `was ${was}` : "added"),
    !row.changed && proposal.against && note(proposal.right ? "right" : "wrong", proposal.against),
  ];
}

function drawRow(row, pair, cursor, onclick) {
  const isFrame = row === row.frame;
  const verdict = row.frame.verdict === "rejected" ? "rejected" : row.verdict;
  const unnamed = verdict === "rejected" ? "No frame" : "Choose a frame";
  const classes = [isFrame ? "frame" : "role", row.kind, verdict, row === cursor && "cursor"].filter(Boolean);
  const state = isFrame && verdict === "accepted" && !row.done ? "begun" : verdict;
  const style = isFrame ? "" : hueStyle(row.frame.colourOf(row.name));
  const meaning = !isFrame && inventory.get(row.frame.name)?.roles.find(([name]) => name === row.name)?.[2];
  return h(`div.row.${classes.join(".")}`, { onclick: () => onclick(row) },
    h("span", {}, row.kind === "judgeable" && mark(state)),
    h("span.name", { style, title: meaning || "" }, row.name || unnamed),
    pair.source && h("span.words.from", { dir: "auto" }, wordsOf(pair.source, row.source)),
    h("span.words", {}, h("bdi", {}, wordsOf(pair.tokens, row.span)), notesOn(row, pair)),
    h("span", {}, !row.changed && meter(row.proposal?.confidence)));
}

/** Only the frame under the cursor shows its definition and roles. The others' targets are underlined. */
function drawPair(pair, frames, cursor, onclick) {
  const draw = (row) => drawRow(row, pair, cursor, onclick);
  const blocks = frames.map((frame) => {
    if (frame !== cursor.frame) return h("div.block", {}, draw(frame));
    const definition = inventory.get(frame.name)?.definition;
    return h("div.block.open", {}, draw(frame), frame.rows.map(draw), definition && h("p.definition", {}, definition));
  });
  const empty = pair.skipped ? `Skipped: ${pair.skipped}.` : "No frames.";
  const stage = drawPairStage(pair, cursor);
  const words = stage.querySelectorAll(".target-side .word");
  for (const frame of frames.filter((other) => other !== cursor.frame && other.verdict !== "rejected")) {
    for (const word of (frame.span ?? []).map((index) => words[index])) {
      word.classList.add("evokes");
      word.onclick = () => stage.classList.contains("choosing") || onclick(frame);
    }
  }
  return [
    stage,
    h(`section.table.${pair.source ? "" : "alone"}`, {}, blocks.length ? blocks : h("p.nothing", {}, empty)),
  ];
}
