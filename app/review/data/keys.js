// The keyboard. One table of commands drives the keys, the buttons at the foot of the page, and the help.
// A command is { keys, label, help, run }. Only those with a label get a button.

const KEY_NAMES = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Backspace: "⌫", Escape: "Esc", " ": "Space" };
const keyCap = (key) => h("kbd", {}, KEY_NAMES[key] ?? key);
let commands = [];

function useCommands(table, prompt) {
  commands = table;
  const buttons = table.filter((command) => command.label).map((command) =>
    h("button", { title: command.help, onclick: () => command.run({}) }, keyCap(command.keys[0]), command.label),
  );
  fill(byId("keys"), prompt && h("strong", {}, prompt), buttons);
}

function showHelp() {
  const rows = commands.map(({ keys, help }) => h("tr", {}, h("td", {}, keys.map(keyCap)), h("td", {}, help)));
  showDialog("help", h("div", {}, h("h2", {}, "Keys"), h("table", {}, rows), page.hint && h("p", {}, page.hint)));
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (document.querySelector("dialog[open]") || event.target.closest("dialog")) return;
  const leaves = event.key === "Escape" || event.key === "Enter";
  if (event.target.matches("input, select")) return leaves ? event.target.blur() : undefined;
  if (event.target.matches("button") && (event.key === "Enter" || event.key === " ")) return;
  const command = event.key === "?" ? { run: showHelp } : commands.find(({ keys }) => keys.includes(event.key));
  if (!command) return;
  event.preventDefault();
  // A key that is held down may move the cursor, but never judges what nobody has seen.
  if (!event.repeat || command.keys[0].startsWith("Arrow")) command.run(event);
});

// A button or menu that kept the focus after a click would swallow the next key.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
byId("help").onclick = showHelp;
