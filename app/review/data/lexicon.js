// Reviewing a lexicon: its frames at the side, and the chosen frame's entries with their supports and examples.

const WINDOW = 200; // entries of one frame that are drawn at a time
const keyOf = ({ frame, lemma, pos }) => JSON.stringify([frame, folded(lemma), pos]);
const isEntryDecision = (decision) => ["frame", "lemma", "pos", "verdict"].every((key) => typeof decision?.[key] === "string");
const store = openStore({ keyOf, isValid: isEntryDecision, onChange: () => refresh() });

const listed = new Map(page.entries.map((entry) => [(entry.key = keyOf(entry)), entry]));
const verdictOf = (entry) => store.get(entry.key)?.verdict ?? entry.verdict;

/** The lexicon's entries, then the words that were added on this page. */
function everyEntry() {
  const added = store.all().filter((decision) => decision.verdict === "accepted" && !listed.has(keyOf(decision)));
  return [...page.entries, ...added.map(({ frame, lemma, pos }) => ({ frame, lemma, pos, key: keyOf({ frame, lemma, pos }), added: true }))];
}

const formsOf = ({ lemma, variants }) => [lemma, ...(variants ?? [])];
const frameNames = () => everyEntry().map(({ frame }) => frame);
const lemmaNames = () => everyEntry().flatMap(formsOf);
const SHOWN = {
  all: (entry) => !entry.removedBy || verdictOf(entry),
  open: (entry) => !entry.removedBy && !verdictOf(entry),
  done: verdictOf,
  removed: (entry) => entry.removedBy,
};

let item = null;
let at = 0;

function selectFrames(filter) {
  const [isFrame, isLemma] = [nameTest(filter.frame, frameNames), nameTest(filter.lemma, lemmaNames)];
  const text = (entry) => folded([entry.frame, ...formsOf(entry), ...(entry.supports ?? []).map(([lemma]) => lemma)].join(" "));
  const entries = everyEntry().filter((entry) => isFrame(entry.frame) && formsOf(entry).some(isLemma)
    && inRange(entry.score, filter) && SHOWN[filter.show](entry) && (!filter.search || text(entry).includes(filter.search)));
  const direction = filter.order === "confidence" ? 1 : -1;
  entries.sort((a, b) => direction * ((a.score ?? 2) - (b.score ?? 2)));
  const frames = new Map();
  for (const entry of entries) {
    if (!frames.has(entry.frame)) frames.set(entry.frame, { name: entry.frame, entries: [] });
    frames.get(entry.frame).entries.push(entry);
  }
  return filter.order === "confidence" ? [...frames.values()] : [...frames.values()].sort((a, b) => a.name.localeCompare(b.name));
}

function drawListedFrame({ name, entries }) {
  const judged = entries.filter(verdictOf).length;
  return [
    mark(judged === entries.length ? "done" : judged ? "begun" : null),
    h("span.title", {}, h("b", {}, name)), h("span.meter", {}, number(entries.length)),
    h("span.excerpt", { dir: "auto" }, entries.slice(0, 8).map(({ lemma }) => lemma).join(", ")),
  ];
}

function drawEntry(entry, place) {
  const verdict = verdictOf(entry);
  const note = (kind, text) => h(`span.note.${kind}`, {}, text);
  const examples = place === at && (entry.examples ?? []).map(([source, support, target, candidate]) => drawStage([
    { side: "source", tokens: source, layers: [{ span: support, colour: 0 }] },
    { side: "target", tokens: target, layers: [{ span: candidate }] },
  ]));
  return h("div.block", {},
    h(`div.row.${verdict ?? ""}.${place === at ? "cursor" : ""}`, { onclick: () => show(place) },
      mark(verdict),
      h("span", {}, h("bdi.name", {}, entry.lemma), h("span.tag", {}, [entry.pos, entry.reflexive && "reflexive"].filter(Boolean).join(", "))),
      h("span.figure", {}, entry.count > 0 && number(entry.count)),
      h("span", {}, tallies(entry.supports ?? []), entry.variants?.length > 0 && note("", `also ${entry.variants.join(", ")}`),
        entry.added && note("edited", "added"), entry.removedBy && note("lost", `left out: ${entry.removedBy}`)),
      h("span", {}, meter(entry.score))),
    examples.length > 0 && h("div.examples", {}, examples));
}

function show(place) {
  if (!item) return;
  at = clamp(place, 0, item.entries.length - 1);
  const first = at - (at % WINDOW);
  const columns = [["", ""], ["", "Entry"], ["figure", "Links"], ["", "Supports"], ["", "Score"]];
  const turn = (to, text) => item.entries[to] && h("div.row.columns", {}, h("span"), h("button", { onclick: () => show(to) }, text));
  fill(byId("main"),
    h("div.heading", {}, h("h2", {}, item.name), h("p.definition", {}, inventory.get(item.name)?.definition)),
    h("section.table.entries", {},
      h("div.row.columns", {}, columns.map(([kind, text]) => h(`span.${kind}`, {}, text))),
      turn(first - 1, "Earlier entries"),
      item.entries.slice(first, first + WINDOW).map((entry, offset) => drawEntry(entry, first + offset)),
      turn(first + WINDOW, "More entries")));
  byId("main").querySelector(".cursor").parentElement.scrollIntoView({ block: "nearest" });
}

function open(chosen) {
  item = chosen;
  show(item?.entries.findIndex((entry) => !verdictOf(entry)));
}

function refresh() {
  const shown = everyEntry().filter(SHOWN.all);
  for (const frame of shell.items) frame.entries = frame.entries.filter((entry) => !entry.added || verdictOf(entry));
  item?.entries.length ? show(at) : shell.refilter();
  shell.draw();
  showProgress(shown.filter(verdictOf).length, shown.length, ["entry", "entries"]);
}

function decide(...changes) {
  const decisions = changes.map(([{ frame, lemma, pos }, verdict]) => [keyOf({ frame, lemma, pos }), verdict && { frame, lemma, pos, verdict }]);
  store.change(decisions, { frame: item.name, at });
  refresh();
}

function judge(verdict) {
  if (!item) return;
  decide([item.entries[at], verdict]);
  const next = item?.entries.findIndex((entry, place) => place > at && !verdictOf(entry));
  const frame = shell.items.findIndex(({ entries }, place) => place > shell.index && !entries.every(verdictOf));
  if (next >= 0) show(next);
  else if (verdict && frame >= 0) shell.go(frame);
}

/** Accepts a word that the lexicon may lack, and lists it at once whatever the filters are. */
function include(entry, ...others) {
  const key = keyOf(entry);
  const frame = shell.items.find(({ name }) => name === entry.frame) ?? { name: entry.frame, entries: [] };
  if (!shell.items.includes(frame)) shell.items.push(frame);
  if (!frame.entries.some((other) => other.key === key)) frame.entries.push(listed.get(key) ?? { ...entry, key, added: true });
  decide([entry, "accepted"], ...others);
}

function addWord() {
  if (!item) return;
  const tags = (query) => ["VERB", "NOUN", "ADJ", "ADV", "ADP"].filter((name) => folded(name).startsWith(query)).map((name) => ({ name }));
  pick(`Add a word to ${item.name}`, "Its lemma", () => [], (lemma) =>
    pick(`The part of speech of “${lemma}”`, "", tags, (pos) => include({ frame: item.name, lemma, pos }), { only: true }));
}

function changeFrame() {
  const entry = item?.entries[at];
  if (!entry) return;
  pickFrame(`The frame of “${entry.lemma}”`, folded(entry.supports?.[0]?.[0] ?? ""), (frame) => {
    if (frame !== entry.frame) include({ frame, lemma: entry.lemma, pos: entry.pos }, [entry, "rejected"]);
  });
}

function undo() {
  const place = store.undo();
  const index = shell.items.findIndex(({ name }) => name === place?.frame);
  if (index >= 0) shell.go(index), show(place.at);
  refresh();
}

const shell = openShell({
  fields: [
    nameField("frame", "Frame", frameNames), nameField("lemma", "Lemma", lemmaNames), rangeField("Score"),
    menuField("show", "Show", [
      ["all", "All entries"], ["open", "Still to judge"], ["done", "Judged"],
      page.entries.some(SHOWN.removed) && ["removed", "Candidates left out"],
    ]),
    menuField("order", "Order", [["rank", "Best first"], ["confidence", "Least confident first"]]),
  ],
  nouns: ["frame"], total: new Set(frameNames()).size, select: selectFrames, row: drawListedFrame, open,
});

useCommands([
  { keys: ["a", "Enter"], label: "Accept", help: "Accept this entry, and go on", run: () => judge("accepted") },
  { keys: ["x"], label: "Reject", help: "Reject this entry, and go on", run: () => judge("rejected") },
  { keys: ["c"], label: "Other frame", help: "Reject the word here, and add it to another frame", run: changeFrame },
  { keys: ["w"], label: "Add word", help: "Add a word to this frame", run: addWord },
  { keys: ["u"], label: "Undo", help: "Undo the last decision", run: undo },
  { keys: ["Backspace", "Delete"], help: "Take back the decision on this entry", run: () => item && decide([item.entries[at], null]) },
  { keys: ["ArrowDown", "j"], label: "Entry", help: "Next entry", run: () => show(at + 1) },
  { keys: ["ArrowUp", "k"], help: "Previous entry", run: () => show(at - 1) },
  { keys: ["ArrowRight", "l"], label: "Frame", help: "Next frame", run: () => shell.go(shell.index + 1) },
  { keys: ["ArrowLeft", "h"], help: "Previous frame", run: () => shell.go(shell.index - 1) },
  { keys: ["/"], help: "Search; Enter or Esc leaves the field", run: shell.search },
  { keys: ["d"], help: "Download the decisions", run: store.download },
]);
shell.refilter();
refresh();
