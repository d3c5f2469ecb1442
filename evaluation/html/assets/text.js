// A document's text with its marks. Strings only ever become text nodes.

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function toneOf(match) {
  if (match.gold && match.system) return match.errors.length ? "warn" : "good";
  return match.errors.length ? "bad" : "plain";
}

// The predicted labels, after the gold ones where those differ.
function labelOf(match) {
  const mark = match.system ?? match.gold;
  const told = (part) => (match.errors.includes(part) ? `${match.gold[part]} → ${mark[part] ?? "none"}` : mark[part]);
  const label = element("button", `label badge ${toneOf(match)}`, told("type"));
  if (told("status")) label.append(" ", element("i", "", told("status")));
  const unseen = match.errors.filter((kind) => kind !== "type" && kind !== "status");
  if (unseen.length) label.append(" ", element("b", "", unseen.join(" ")));
  return label;
}

function withFaintMarkup(text) {
  return text.split(/(<\/?[A-Za-z][^<>\n]*>)/).map((part, at) => (at % 2 ? element("span", "markup", part) : part));
}

// Cut the text wherever a mark begins or ends. Marks that are filtered out stay plain until their group is lit.
function drawText(doc, target) {
  const shown = new Set(doc.shown);
  const stretches = doc.matches.flatMap((match) =>
    ["gold", "system"].flatMap((side) => match[side]?.spans.map(([begin, end]) => ({ match, side, begin, end })) ?? []),
  );
  const starting = Map.groupBy(stretches, (stretch) => stretch.begin);
  const ending = Map.groupBy(doc.shown, (match) => match.end);
  const cuts = [...new Set([0, ...stretches.flatMap(({ begin, end }) => [begin, end])])].sort((a, b) => a - b);
  const drawn = { pieces: new Map(), labels: new Map() };
  let open = [];
  target.replaceChildren();
  cuts.forEach((cut, at) => {
    for (const match of ending.get(cut) ?? []) drawn.labels.set(match, target.appendChild(labelOf(match)));
    open = [...open, ...(starting.get(cut) ?? [])].filter((stretch) => stretch.end > cut);
    const text = doc.slice(cut, cuts[at + 1]);
    if (open.length) {
      const sides = open.filter(({ match }) => shown.has(match)).map(({ side }) => side);
      drawn.pieces.set(target.appendChild(element("span", ["piece", ...new Set(sides)].join(" "), text)), open);
    } else {
      for (const part of withFaintMarkup(text)) target.append(part);
    }
  });
  return drawn;
}

function inSameGroup(match, other, side) {
  return Boolean(match?.[side]) && (match === other || (match[side].group !== null && match[side].group === other[side]?.group));
}

function lightGroups(pieces, match) {
  for (const [piece, stretches] of pieces) {
    for (const side of ["gold", "system"]) {
      const lit = stretches.some((stretch) => stretch.side === side && inSameGroup(match, stretch.match, side));
      piece.classList.toggle(`lit-${side}`, lit);
    }
  }
}
