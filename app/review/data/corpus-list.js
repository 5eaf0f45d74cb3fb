// Which pairs are listed, in what order, and how each looks in the list.

const keyOf = ({ id, tokens }) => JSON.stringify([id, tokens]);
const decisionsOn = (pair) => store.get((pair.key ??= keyOf(pair)))?.frames ?? [];
const lowest = (values) => values.reduce((low, value) => (value != null && (low == null || value < low) ? value : low), null);
const confidenceOf = ({ proposal }) => proposal && lowest([proposal, ...proposal.roles].map((item) => item.confidence));
const leastConfidentFirst = (a, b) => (a ?? 2) - (b ?? 2);

const everyFrame = () => page.pairs.flatMap((pair) => [...pair.frames, ...(pair.dropped ?? []), ...decisionsOn(pair)]);
const frameNames = () => everyFrame().map(({ name }) => name).filter(Boolean);
const lemmaNames = () => everyFrame().flatMap(({ lemmas }) => lemmas ?? []);

const SHOWN = {
  all: () => true,
  open: (frame) => frame.kind === "judgeable" && !frame.done,
  done: (frame) => frame.done,
  dropped: (frame) => frame.kind === "dropped" || frame.proposal?.dropped,
  differs: (frame) => frame.kind === "missed" || frame.proposal?.differs,
};

function corpusFields() {
  const has = (test) => page.pairs.some(test);
  const scored = has((pair) => pair.frames.some((proposal) => confidenceOf({ proposal }) != null));
  return [
    nameField("frame", "Frame", frameNames),
    !page.blind && nameField("lemma", "Lemma", lemmaNames),
    scored && rangeField("Confidence"),
    menuField("show", "Show", [
      ["all", "All frames"], ["open", "Still to judge"], ["done", "Judged"],
      has((pair) => pair.dropped || pair.frames.some((frame) => frame.dropped)) && ["dropped", "With something dropped"],
      has((pair) => pair.gold) && ["differs", "Different from gold"],
    ]),
    scored && menuField("order", "Order", [["confidence", "Least confident first"], ["corpus", "Corpus order"]]),
  ];
}

/** Whether a frame's row passes the filters. */
let wanted = () => true;

function selectPairs(filter) {
  const [isFrame, isLemma] = [nameTest(filter.frame, frameNames), nameTest(filter.lemma, lemmaNames)];
  const narrowed = filter.frame || filter.lemma || filter.from || filter.to || filter.show !== "all";
  const terms = filter.search.split(/\s+/).filter(Boolean);
  wanted = (frame) => isFrame(frame.name) && (!filter.lemma || frame.lemmas?.some(isLemma))
    && inRange(confidenceOf(frame), filter) && SHOWN[filter.show](frame);
  const items = [];
  for (const pair of page.pairs) {
    if (terms.length && !terms.every((term) => searchText(pair).includes(term))) continue;
    // Without filters the proposals will do, which spares the opening page all the rows.
    const frames = narrowed ? currentRows(pair).filter(wanted) : pair.frames.map((proposal) => ({ proposal }));
    if (frames.length || !narrowed) items.push({ pair, confidence: lowest(frames.map(confidenceOf)) });
  }
  return filter.order === "confidence" ? items.sort((a, b) => leastConfidentFirst(a.confidence, b.confidence)) : items;
}

function currentRows(pair) {
  const decisions = decisionsOn(pair);
  return decisions.length ? rowsOf(pair, decisions) : (pair.untouched ??= rowsOf(pair));
}

function searchText(pair) {
  const names = () => pair.frames.flatMap((frame) => [frame, ...frame.roles]).map(({ name }) => name);
  return (pair.text ??= folded([`#${pair.id}`, ...pair.tokens, ...(pair.source ?? []), ...names()].join(" ")));
}

/** The frames to work through in a pair: those that pass the filters, and first those that were searched for. */
function agendaOf(pair, frames) {
  const { order, search } = shell.filter;
  const chosen = frames.filter(wanted);
  if (order === "confidence") chosen.sort((a, b) => leastConfidentFirst(confidenceOf(a), confidenceOf(b)));
  const found = ({ name, span, source }) =>
    folded([name, wordsOf(pair.tokens, span), wordsOf(pair.source, source)].join(" ")).includes(search);
  return search ? chosen.sort((a, b) => found(b) - found(a)) : chosen;
}

function drawListedPair({ pair, confidence }) {
  const rows = currentRows(pair);
  const frames = rows.filter(({ kind }) => kind === "judgeable");
  const [first] = [...agendaOf(pair, rows), ...rows];
  const state = frames.length && frames.every(({ done }) => done) ? "done" : decisionsOn(pair).length ? "begun" : null;
  const word = first && wordsOf(pair.tokens, first.span);
  return [
    mark(state),
    h("span.title", {}, h("b", { dir: "auto" }, word), h("span", {}, first ? first.name : `#${pair.id}`)),
    meter(confidence),
    h("span.excerpt", { dir: "auto" }, pair.tokens.slice(0, 20).join(" ")),
  ];
}

function showCorpusProgress() {
  let [done, total] = [0, 0];
  for (const pair of page.pairs) {
    const decisions = decisionsOn(pair);
    const frames = decisions.length ? framesOf(pair, decisions) : pair.frames;
    total += frames.length;
    done += frames.filter((frame) => frame.done ?? frame.complete).length;
  }
  showProgress(done, total, ["frame"]);
}
