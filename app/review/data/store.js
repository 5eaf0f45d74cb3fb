// The decisions: kept in the browser as they are made, downloaded as one file, and loaded from one.

const DECISIONS_VERSION = 1;

/** `keyOf` names what a decision is about; `isValid` checks one that comes from outside. */
function openStore({ keyOf, isValid, onChange }) {
  // Each decision has a slot of its own, so two tabs never overwrite each other's work.
  const prefix = `framecast/${DECISIONS_VERSION}/${page.kind}/${page.corpus}/`;
  const decisions = new Map();
  const history = [];
  let unsaved = false;

  function inBrowser(action) {
    try {
      action();
      return true;
    } catch {
      warn("This browser cannot keep your decisions. Download them before you leave the page.");
      return false;
    }
  }

  function write(key, decision) {
    const slot = prefix + key;
    decision ? decisions.set(key, decision) : decisions.delete(key);
    const keep = () => (decision ? localStorage.setItem(slot, JSON.stringify(decision)) : localStorage.removeItem(slot));
    if (!inBrowser(keep)) unsaved = true;
  }

  /** One step that can be undone. `place` is where the cursor returns to. */
  function change(changes, place) {
    history.push({ place, before: changes.map(([key]) => [key, decisions.get(key)]) });
    for (const [key, decision] of changes) write(key, decision);
  }

  function restore() {
    decisions.clear();
    for (const slot of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
      decisions.set(slot.slice(prefix.length), JSON.parse(localStorage.getItem(slot)));
    }
  }

  function download() {
    const lines = [...decisions.keys()].sort().map((key) => JSON.stringify(decisions.get(key)));
    const head = `"framecast_decisions": ${DECISIONS_VERSION}, "kind": "${page.kind}"`;
    const text = `{${head}, "decisions": [\n${lines.join(",\n")}\n]}\n`;
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    h("a", { href, download: page.download }).click();
    unsaved = false;
  }

  async function load(input) {
    const [chosen] = input.files;
    const file = await chosen.text().then(JSON.parse).catch(() => null);
    input.value = "";
    const fits = file?.framecast_decisions === DECISIONS_VERSION && file.kind === page.kind;
    if (!fits || !Array.isArray(file.decisions) || !file.decisions.every(isValid)) {
      return warn(`${chosen.name} does not hold decisions for this kind of page.`);
    }
    change(file.decisions.map((decision) => [keyOf(decision), decision]));
    onChange();
  }

  function clear() {
    if (!confirm("Remove all decisions on this text from this browser?")) return;
    change([...decisions.keys()].map((key) => [key, null]));
    onChange();
  }

  function undo() {
    const step = history.pop();
    for (const [key, decision] of step?.before ?? []) write(key, decision);
    return step?.place;
  }

  inBrowser(restore);
  addEventListener("storage", (event) => {
    if (!event.key?.startsWith(prefix)) return;
    const key = event.key.slice(prefix.length);
    event.newValue ? decisions.set(key, JSON.parse(event.newValue)) : decisions.delete(key);
    onChange();
  });
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  const chooser = h("input", { type: "file", accept: ".json", hidden: true, onchange: () => load(chooser) });
  fill(
    byId("files"),
    chooser,
    h("button", { onclick: clear }, "Clear"),
    h("button", { onclick: () => chooser.click() }, "Load"),
    h("button.primary", { onclick: download }, "Download decisions"),
  );
  return { get: (key) => decisions.get(key), all: () => [...decisions.values()], change, undo, download };
}

function warn(message) {
  Object.assign(byId("warning"), { textContent: message, hidden: false });
}
