// Reviewing sentence pairs, or annotating sentences blind: the cursor, and what each key does.

let pair = null;
let frames = [];
let cursor = null;
let agenda = []; // places in `frames`, fixed while the pair is open

const store = openStore({ keyOf, isValid: isSentenceDecision, onChange: () => refresh() });
const shell = openShell({
  fields: corpusFields(), nouns: [page.pairs.some(({ source }) => source) ? "pair" : "sentence"], total: page.pairs.length,
  select: selectPairs, row: drawListedPair, open,
});

const isOpen = (row) => row.kind === "judgeable" && !row.done;
const placeOf = (row) => (row ? [frames.indexOf(row.frame), row.frame.rows.indexOf(row)] : [0, -1]);
const everyRow = () => frames.flatMap((frame) => [frame, ...frame.rows]);

function open(item) {
  pair = item?.pair;
  frames = pair ? currentRows(pair) : [];
  const listed = agendaOf(pair, frames);
  agenda = listed.map((frame) => frames.indexOf(frame));
  show(listed.find(isOpen) ?? listed[0] ?? frames[0]);
}

function show(row) {
  cursor = row;
  useCommands(COMMANDS);
  if (!pair) return;
  fill(byId("main"), h("p.place", {}, `#${pair.id}`), drawPair(pair, frames, cursor, show));
  // The sentences stay at the top while the rows scroll under them.
  byId("main").style.scrollPaddingTop = `${byId("main").querySelector(".stage").offsetHeight + 40}px`;
  for (const part of [".open", ".cursor"]) byId("main").querySelector(part)?.scrollIntoView({ block: "nearest" });
}

/** Draws everything anew after the decisions changed, with the cursor on the row that `find` gives, or where it was. */
function refresh(find) {
  const [frameAt, roleAt] = placeOf(cursor);
  frames = pair ? currentRows(pair) : [];
  const frame = frames[Math.min(frameAt, frames.length - 1)];
  show((find && everyRow().find(find)) ?? frame?.rows[roleAt] ?? frame);
  shell.draw();
  showCorpusProgress();
}

function save(decisions, find) {
  const decision = decisions.length ? { id: pair.id, tokens: pair.tokens, frames: decisions } : null;
  store.change([[pair.key, decision]], { pair, at: placeOf(cursor) });
  refresh(find);
}

function undo() {
  const place = store.undo();
  const index = shell.items.findIndex((item) => item.pair === place?.pair);
  if (index >= 0) {
    shell.go(index);
    cursor = frames[place.at[0]]?.rows[place.at[1]] ?? frames[place.at[0]];
  }
  refresh();
}

/** On to the frame's next unjudged role, then the pair's next frame, then the next pair that has one. */
function advance() {
  const frame = cursor?.frame;
  const roles = frame && !frame.done ? frame.rows.filter((row) => row.kind === "judgeable" && !row.verdict) : [];
  const next = roles.find((row) => placeOf(row)[1] > placeOf(cursor)[1]) ?? roles[0]
    ?? (frame && isOpen(frame) && frame !== cursor ? frame : agenda.map((place) => frames[place]).find((row) => row && isOpen(row)));
  if (next) return show(next);
  const index = shell.items.findIndex((item, place) => place > shell.index && hasWork(item));
  if (index >= 0) shell.go(index);
}

const hasWork = ({ pair }) => currentRows(pair).some((frame) => isOpen(frame) && wanted(frame));

function move(by) {
  const rows = everyRow();
  const row = rows[rows.indexOf(cursor) + by];
  if (row) show(by < 0 && row.frame !== cursor.frame ? row.frame : row);
}

function accept() {
  if (cursor?.kind !== "judgeable") return;
  if (!cursor.name) return rename();
  save(withRow(decisionsOn(pair), cursor, { verdict: "accepted" }));
  advance();
}

function acceptFrame() {
  const frame = cursor?.frame;
  if (frame?.kind !== "judgeable") return advance();
  if (!frame.name && !frame.done) return rename();
  if (!frame.done) save(withWholeFrame(decisionsOn(pair), frame));
  advance();
}

function reject() {
  if (cursor?.kind !== "judgeable") return;
  if (!cursor.proposal && cursor.verdict === "accepted" && page.blind) return forget();
  save(withRow(decisionsOn(pair), cursor, { verdict: "rejected" }));
  advance();
}

function forget() {
  if (cursor?.decision) save(withRow(decisionsOn(pair), cursor, null));
}

/** Accepts `row` with another name or span, and leaves the cursor on it. */
function correct(row, changes) {
  const { name, span } = { ...row, ...changes };
  const isFrame = row === row.frame;
  const find = (other) => other.decision && same(other, { name, span })
    && (isFrame ? other === other.frame : other !== other.frame && same(other.frame, row.frame));
  save(withRow(decisionsOn(pair), row, { ...changes, verdict: "accepted" }), find);
}

function rename() {
  const row = cursor;
  if (row?.kind !== "judgeable") return;
  const done = (name) => correct(row, { name });
  if (row !== row.frame) return pickRole(`Rename ${row.name}`, row.frame.name, done);
  pickFrame(`The frame of “${wordsOf(pair.tokens, row.span)}”`, page.blind ? "" : folded(row.lemmas?.[1] ?? ""), done);
}

function withSpan(prompt, row, done) {
  const linked = pair.links?.find((_, at) => at % 3 === 1 && row.source?.includes(pair.links[at - 1]));
  chooseSpan(prompt, row.span ?? [], linked ?? row.frame?.span?.[0] ?? 0, (span) => (span ? done(span) : show(cursor)));
}

function newRow(frame) {
  const row = { frame };
  row.frame ??= row;
  return row;
}

/** Changes a span. What was dropped, or is only in the gold, gets its words this way and is added. */
function changeSpan() {
  const row = cursor;
  if (!row) return;
  if (row !== row.frame && row.frame.kind !== "judgeable") return show(row.frame), changeSpan();
  if (!row.name) return rename();
  const changed = row.kind === "judgeable" ? row : newRow(row === row.frame ? null : row.frame);
  withSpan(`The words of ${row.name}`, row, (span) => correct(changed, { name: row.name, span }));
}

function addRole() {
  const frame = cursor?.frame;
  if (frame?.kind !== "judgeable") return;
  if (!frame.name) return rename();
  pickRole(`Add a role to ${frame.name}`, frame.name, (name) =>
    withSpan(`The words of ${name}`, { frame }, (span) => correct(newRow(frame), { name, span })));
}

function addFrame() {
  if (!pair) return;
  withSpan("The words that evoke the new frame", {}, (span) => {
    show(cursor);
    pickFrame(`The frame of “${wordsOf(pair.tokens, span)}”`, "", (name) => correct(newRow(), { name, span }));
  });
}

const COMMANDS = [
  { keys: ["Enter"], label: page.blind ? "Choose frame, then next" : "Accept whole frame", run: acceptFrame,
    help: "Accept the frame with its remaining roles, and go on" },
  { keys: ["a"], label: !page.blind && "Accept", help: "Accept this frame or role alone", run: accept },
  { keys: ["x"], label: page.blind ? "No frame, or remove" : "Reject", run: reject,
    help: "Reject this role; on a frame, say that the word evokes none" },
  { keys: ["c"], label: "Rename", help: "Change the frame's or role's name", run: rename },
  { keys: ["s"], label: "Span", help: "Change its words, or give words to what was dropped", run: changeSpan },
  { keys: ["r"], label: "Add role", help: "Add a role to this frame", run: addRole },
  { keys: ["f"], label: "Add frame", help: "Add a frame", run: addFrame },
  { keys: ["u"], label: "Undo", help: "Undo the last decision", run: undo },
  { keys: ["Backspace", "Delete"], help: "Take back the decision on this row", run: forget },
  { keys: ["ArrowDown", "j"], label: "Row", help: "Next frame or role", run: () => move(1) },
  { keys: ["ArrowUp", "k"], help: "Previous frame or role", run: () => move(-1) },
  { keys: ["ArrowRight", "l"], label: "Sentence", help: "Next sentence", run: () => shell.go(shell.index + 1) },
  { keys: ["ArrowLeft", "h"], help: "Previous sentence", run: () => shell.go(shell.index - 1) },
  { keys: ["/"], help: "Search; Enter or Esc leaves the field", run: shell.search },
  { keys: ["d"], help: "Download the decisions", run: store.download },
];

shell.refilter();
shell.go(shell.items.findIndex(hasWork));
showCorpusProgress();
