// What every view shares: the filters, and the list at the side, of which only the visible rows exist.

const ROW_HEIGHT = 50;

/**
 * `fields` describes the filters, `select(filter)` gives the items to list, `row(item)` draws one of them,
 * and `open(item)` shows one, or that there is none.
 */
function openShell({ fields, nouns, total, select, row, open }) {
  const form = byId("filters");
  const list = byId("list");
  const shell = { items: [], index: 0, filter: {}, go, draw, refilter, search };

  function draw() {
    const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - 2);
    const shown = shell.items.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 4);
    byId("rows").style.height = `${shell.items.length * ROW_HEIGHT}px`;
    fill(byId("rows"), shown.map((item, offset) => {
      const index = first + offset;
      const style = `top:${index * ROW_HEIGHT}px;height:${ROW_HEIGHT}px`;
      return h(`div.item.${index === shell.index ? "current" : ""}`, { style, onclick: () => go(index) }, row(item));
    }));
  }

  function go(index) {
    shell.index = clamp(index, 0, Math.max(0, shell.items.length - 1));
    const top = shell.index * ROW_HEIGHT;
    list.scrollTop = clamp(list.scrollTop, top + 2 * ROW_HEIGHT - list.clientHeight, top);
    byId("main").scrollTop = 0;
    open(shell.items[shell.index]);
    if (!shell.items.length) fill(byId("main"), h("p.nothing", {}, total ? "Nothing fits these filters." : "There is nothing to show."));
    draw();
  }

  function refilter() {
    shell.filter = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, folded(value).trim()]));
    shell.items = select(shell.filter);
    const part = shell.items.length < total ? `${number(shell.items.length)} of ` : "";
    byId("count").textContent = part + counted(total, ...nouns);
    go(0);
  }

  function search() {
    form.elements.search.select();
    form.elements.search.focus();
  }

  fill(form, h("input", { type: "search", name: "search", placeholder: "Search  /", ariaLabel: "Search" }), fields);
  form.oninput = refilter;
  form.onchange = (event) => event.target.matches("select") && event.target.blur();
  form.onsubmit = (event) => event.preventDefault();
  list.onscroll = draw;
  addEventListener("resize", draw);
  return shell;
}

/** A text field that offers the values that occur. */
function nameField(name, label, values) {
  const input = h("input", { type: "search", name, placeholder: label, ariaLabel: label });
  const options = h("datalist", { id: `${name}-values` });
  input.setAttribute("list", options.id);
  const offer = () => fill(options, [...new Set(values())].sort().map((value) => h("option", { value })));
  input.addEventListener("focus", offer, { once: true });
  return [input, options];
}

function menuField(name, label, choices) {
  const options = choices.filter(Boolean).map(([value, text]) => h("option", { value }, text));
  return h("select", { name, ariaLabel: label }, options);
}

function rangeField(label) {
  const end = (name, placeholder) =>
    h("input", { type: "number", name, placeholder, min: 0, max: 1, step: 0.05, ariaLabel: `${label} ${name}` });
  return h("label", {}, label, end("from", "0"), "to", end("to", "1"));
}

/** A name that is typed in full selects that name alone; anything else selects the names that start with it. */
function nameTest(wanted, values) {
  if (!wanted) return () => true;
  const exact = values().some((value) => folded(value) === wanted);
  return (name) => (exact ? folded(name) === wanted : folded(name).startsWith(wanted));
}

function inRange(value, { from, to }) {
  if (!from && !to) return true;
  return value != null && value >= Number(from || -Infinity) && value <= Number(to || Infinity);
}

function showProgress(done, total, noun) {
  fill(byId("progress"), h("progress", { max: total || 1, value: done }), `${number(done)} of ${counted(total, ...noun)} judged`);
}
