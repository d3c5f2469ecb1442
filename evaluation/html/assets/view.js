// The document view: its state, and what the filters, the pointer and the keys do to it.

const LISTED_AT_ONCE = 200;
const errorButtons = [...byId("errors").children];
const view = { marking: null, documents: [], doc: null, match: null, pieces: new Map(), labels: new Map() };
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function loadMarking() {
  const option = byId("marking").selectedOptions[0];
  view.marking = readMarking(option.index, option.dataset.corpus);
  const marks = view.marking.documents.flatMap((doc) => doc.matches.flatMap((match) => match.marks));
  const types = [...new Set(marks.map((mark) => mark.type))].sort();
  const chosen = byId("type").value;
  byId("type").replaceChildren(new Option("All types", ""), ...types.map((type) => new Option(type, type, false, type === chosen)));
  for (const part of document.querySelectorAll("#errors, #error-keys, #legend .gold, #legend .lit-gold")) {
    part.hidden = !view.marking.hasGold;
  }
  applyFilters();
}

function applyFilters() {
  const pressed = errorButtons.filter((button) => view.marking.hasGold && button.ariaPressed === "true");
  const filter = { errors: [], type: byId("type").value, word: byId("word").value.trim().toLowerCase() };
  const errors = filtered(view.marking.documents, filter).flatMap((doc) => doc.shown.flatMap((match) => match.errors));
  for (const button of errorButtons) {
    button.lastChild.textContent = errors.filter((kind) => kind === button.value).length.toLocaleString("en");
  }
  view.documents = filtered(view.marking.documents, { ...filter, errors: pressed.map((button) => button.value) });
  const total = view.documents.reduce((sum, doc) => sum + doc.shown.length, 0);
  byId("found").textContent = `${counted(total, wording.mark)} in ${counted(view.documents.length, "document")}`;
  byId("list").replaceChildren();
  openDocument(view.documents.find((doc) => doc.id === view.doc?.id) ?? view.documents[0]);
}

// The list grows as the reader nears its end.
function listUpTo(count) {
  const list = byId("list");
  for (const doc of view.documents.slice(list.children.length, count)) {
    const entry = element("button", "", element("span", "", doc.id), element("small", "", doc.shown.length));
    list.append(Object.assign(entry, { title: doc.id, tabIndex: -1, onclick: () => openDocument(doc) }));
  }
}

function openDocument(doc) {
  const at = view.documents.indexOf(doc);
  const list = byId("list");
  listUpTo(at + LISTED_AT_ONCE);
  [...list.children].forEach((entry, place) => Object.assign(entry, { ariaCurrent: place === at, tabIndex: place === at ? 0 : -1 }));
  list.children[at]?.scrollIntoView({ block: "nearest" });
  byId("name").textContent = doc?.id ?? "Nothing matches these filters";
  byId("facts").replaceChildren(...(doc?.facts ?? []).flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
  Object.assign(view, { doc }, drawText(doc ?? { matches: [], shown: [], slice: () => "" }, byId("text")));
  byId("reader").scrollTop = 0;
  for (const [match, label] of view.labels) {
    label.onfocus = label.onclick = () => choose(match);
    lightOnHover(label, match);
  }
  for (const [piece, stretches] of view.pieces) {
    const match = stretches.find((stretch) => view.labels.has(stretch.match))?.match;
    piece.onclick = () => view.labels.get(match)?.focus();
    if (match) lightOnHover(piece, match);
  }
  choose(null);
}

function lightOnHover(part, match) {
  part.onmouseenter = () => lightGroups(view.pieces, match);
  part.onmouseleave = () => lightGroups(view.pieces, view.match);
}

function choose(match) {
  view.match = match;
  for (const [other, label] of view.labels) label.ariaCurrent = other === match;
  lightGroups(view.pieces, match);
  byId("detail").replaceChildren(...describe(match, view.doc, view.marking.hasGold));
}

function stepDocument(step) {
  const doc = view.documents[view.documents.indexOf(view.doc) + step];
  if (!doc) return;
  openDocument(doc);
  byId("list").querySelector("[aria-current=true]").focus();
}

// Past a document's last match comes the first of the next that has any.
function stepMatch(step) {
  if (!view.doc) return;
  let match = view.doc.shown[view.doc.shown.indexOf(view.match) + step];
  for (let at = view.documents.indexOf(view.doc) + step; !match && view.documents[at]; at += step) {
    match = view.documents[at].shown.at(step > 0 ? 0 : -1);
    if (match) openDocument(view.documents[at]);
  }
  view.labels.get(match)?.focus();
  view.labels.get(match)?.scrollIntoView({ block: "nearest" });
}

function clearFilters() {
  for (const button of errorButtons) button.ariaPressed = false;
  byId("type").value = byId("word").value = "";
  applyFilters();
}

const KEYS = {
  j: () => stepMatch(1),
  k: () => stepMatch(-1),
  n: () => stepDocument(1),
  p: () => stepDocument(-1),
  "/": () => byId("word").focus(),
  Escape: clearFilters,
  ...Object.fromEntries(errorButtons.map((button, at) => [at + 1, () => button.click()])),
};
const KEYS_IN_LIST = { ...KEYS, ArrowDown: KEYS.n, ArrowUp: KEYS.p };
const KEYS_IN_SEARCH = { Enter: KEYS.j, Escape: clearFilters };

addEventListener("keydown", (event) => {
  if (byId("documents").hidden || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const keys = event.target.id === "word" ? KEYS_IN_SEARCH : byId("list").contains(event.target) ? KEYS_IN_LIST : KEYS;
  if (!keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});

for (const button of errorButtons) {
  button.onclick = () => {
    button.ariaPressed = button.ariaPressed !== "true";
    applyFilters();
  };
}
byId("marking").onchange = loadMarking;
byId("type").onchange = byId("word").oninput = applyFilters;
byId("list").onscroll = ({ target: list }) => {
  if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) listUpTo(list.children.length + LISTED_AT_ONCE);
};
byId("documents").addEventListener("shown", loadMarking, { once: true });
