// Choosing a frame or a role by typing a part of its name.

const MOST_CHOICES = 60;

/** `choices(query)` gives { name, label, tag, text }. Unless `only` those are allowed, a name can be used as it is typed. */
function pick(title, placeholder, choices, done, { only = false } = {}) {
  const input = h("input", { placeholder, ariaLabel: title, oninput: update, onkeydown: onKey, spellcheck: false });
  const list = h("div.choices");
  const dialog = showDialog("picker", h("div", {}, h("h2", {}, title), input, list));
  const sentences = document.querySelector("main > .stage")?.getBoundingClientRect();
  if (sentences) dialog.style.setProperty("--top", `${Math.min(sentences.bottom + 12, innerHeight - 320)}px`);
  let shown = [];
  let index = 0;

  function update() {
    const typed = input.value.normalize("NFC").trim();
    shown = choices(folded(typed)).slice(0, MOST_CHOICES);
    if (typed && !only && !shown.some(({ name }) => folded(name) === folded(typed))) shown.push({ name: typed, tag: "new name" });
    move(0);
  }

  function move(to) {
    index = clamp(to, 0, Math.max(0, shown.length - 1));
    fill(list, shown.map((choice, place) =>
      h(`div.choice.${place === index ? "current" : ""}`, { onclick: () => choose(choice) },
        h("b", {}, choice.label ?? choice.name), choice.tag && h("span.tag", {}, choice.tag), h("p", {}, choice.text)),
    ));
    list.children[index]?.scrollIntoView({ block: "nearest" });
  }

  function choose(choice) {
    dialog.remove();
    done(choice.name);
  }

  function onKey(event) {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.key !== "Enter") move(index + (event.key === "ArrowDown" ? 1 : -1));
    else if (shown[index]) choose(shown[index]);
  }

  update();
}

/** 0 for the name itself, 2 for its start, 3 for another part; 1 is kept for a frame's words. */
function closeness(name, query) {
  const place = folded(name).indexOf(query.replaceAll(" ", "_"));
  return place < 0 ? null : name.length === query.length ? 0 : place === 0 ? 2 : 3;
}

const closest = (choices) => choices.filter(({ rank }) => rank != null).sort((a, b) => a.rank - b.rank);

/** Before anything is typed, the frames of the English `word` are offered. */
function pickFrame(title, word, done) {
  const choices = (query) => closest([...inventory.values()].map(({ name, definition, units }) => {
    const unit = units.includes(query || word) && (query || word);
    const rank = query ? closeness(name, query) : null;
    return { name, text: definition, tag: unit && `has “${unit}”`, rank: unit ? Math.min(rank ?? 1, 1) : rank };
  }));
  pick(title, "A frame's name, or an English word that evokes it", choices, done);
}

function pickRole(title, frame, done) {
  const roles = inventory.get(frame)?.roles ?? [];
  const choices = (query) => closest(roles.map(([name, core, text]) =>
    ({ name, text, tag: core && "core", rank: closeness(name, query) })));
  pick(title, `A role of ${frame}`, choices, done);
}
