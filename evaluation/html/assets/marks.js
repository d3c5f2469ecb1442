// The page's data, read only when it is first shown, and the filter over it.

const byId = (id) => document.getElementById(id);
const wording = byId("documents").dataset;
const errorName = (kind) => (kind === "status" ? wording.status : kind);

function readMarking(number, corpus) {
  const { hasGold, documents } = JSON.parse(byId(`marks-${number}`).textContent);
  const texts = new Map(JSON.parse(byId(`texts-${corpus}`).textContent).map(([id, ...rest]) => [id, rest]));
  return { hasGold, documents: documents.map(([id, matches]) => readDocument(id, texts.get(id), matches)) };
}

function readDocument(id, [text, facts = []], packed) {
  // Offsets count code points, and a string's own indices count UTF-16 units.
  const points = /[\uD800-\uDFFF]/.test(text) ? Array.from(text) : null;
  const slice = (begin, end) => (points ? points.slice(begin, end).join("") : text.slice(begin, end));
  const readMark = ([spans, type, status, group, confidence, facts = []]) => {
    return { spans, type, status, group, confidence, facts, words: spans.map((span) => slice(...span)).join(" … ") };
  };
  const matches = packed.map(([packedGold, packedSystem, errors, reasons]) => {
    const [gold, system] = [packedGold, packedSystem].map((mark) => mark && readMark(mark));
    const marks = [gold, system].filter(Boolean);
    const end = Math.max(...marks.flatMap((mark) => mark.spans.flat()));
    return { gold, system, marks, errors, reasons, end };
  });
  return { id, slice, facts, matches: matches.sort((a, b) => a.end - b.end) };
}

// The documents with a match that passes, each with those matches as `shown`. With no filter, all of them.
function filtered(documents, { errors, type, word }) {
  const hasWord = (text) => text.toLowerCase().includes(word);
  return documents.flatMap((doc) => {
    const named = !word || doc.id.toLowerCase() === word;
    const shown = doc.matches.filter(
      (match) =>
        (!errors.length || match.errors.some((kind) => errors.includes(kind))) &&
        (!type || match.marks.some((mark) => mark.type === type)) &&
        (named || match.marks.some((mark) => hasWord(mark.words))),
    );
    return shown.length || (named && !errors.length && !type) ? [{ ...doc, shown }] : [];
  });
}
