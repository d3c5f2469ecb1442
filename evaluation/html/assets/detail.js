// The panel that describes the chosen match.

function describe(match, doc, hasGold) {
  if (!match) return [element("p", "", `Choose a ${wording.mark} to see its labels and its ${wording.group}.`)];
  const verdicts = hasGold && !match.errors.length ? ["correct"] : match.errors.map(errorName);
  return [
    element("h2", "", (match.system ?? match.gold).words),
    ...verdicts.map((verdict) => element("span", `badge ${toneOf(match)}`, verdict)),
    sideBySide(match, doc, hasGold ? ["gold", "system"] : ["system"]),
    ...match.reasons.flatMap(weighed),
  ];
}

// A long type may wrap after an underscore.
const breakable = (text) => text.split(/(?<=_)/).flatMap((part) => [part, element("wbr", "")]);

function sideBySide(match, doc, sides) {
  const members = (side) => doc.matches.filter((other) => inSameGroup(match, other, side));
  const facts = [
    ["text", (mark) => mark.words],
    ["offsets", (mark) => mark.spans.map((span) => span.join("–")).join(", ")],
    ["type", (mark) => mark.type],
    [wording.status, (mark) => mark.status],
    [wording.group, (_, side) => members(side).map((other) => other[side].words).join(", ")],
  ];
  if (match.system?.confidence != null) facts.push(["confidence", (mark) => mark.confidence?.toFixed(2)]);
  for (const [name, value] of match.system?.facts ?? []) facts.push([name, () => value]);
  const row = (name, tag, cells) => element("tr", "", element("th", "", name), ...cells.map((cell) => element(tag, "", ...breakable(cell))));
  return element(
    "table",
    "",
    row("", "th", sides.map((side) => (side === "gold" ? "Gold" : "Predicted"))),
    ...facts.map(([name, of]) => row(name, "td", sides.map((side) => (match[side] && of(match[side], side)) ?? "–"))),
  );
}

function weighed([title, features]) {
  const heaviest = Math.max(...features.map(([, weight]) => Math.abs(weight)));
  const bars = features.map(([name, weight]) => {
    const number = weight.toLocaleString("en", { signDisplay: "always", maximumSignificantDigits: 3 });
    const bar = element("div", `weight ${weight > 0 ? "good" : "bad"}`, element("span", "", name), element("b", "", number));
    bar.style.setProperty("--share", `${(100 * Math.abs(weight)) / heaviest}%`);
    return bar;
  });
  return [element("h3", "", title), ...(bars.length ? bars : [element("p", "", "No feature has a weight.")])];
}
