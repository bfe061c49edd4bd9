// Looks an entry up in the tables of render/verdicts.py, which hold every rule of marking.
const { parts: marking, words } = JSON.parse(byId("marking").textContent);
const say = (sentence, fields) => sentence.replace(/\{(\w+)\}/g, (_, name) => fields[name]);

const lookUp = {
  number(table, typed) {
    const [top, bottom] = readNumber(typed, table);
    const stretch = table.stretches.find(([end, includesEnd]) => {
      const [endTop, endBottom = 1n] = end.split("/").map(BigInt);
      const gap = endTop * bottom - top * endBottom;
      return gap > 0n || (includesEnd && gap === 0n);
    });
    return { ...(stretch?.[2] ?? table.beyond), read: shownNumber(typed, [top, bottom], table.places) };
  },

  multi(table, read) {
    if (table.listed[read]) return { ...table.listed[read], read };
    const isTicked = (letter) => read.includes(letter);
    const right = [...table.key].filter(isTicked).length;
    const misconceptions = table.signs
      .filter(({ ticks, omits }) => [...ticks].every(isTicked) && ![...omits].some(isTicked))
      .map((sign) => sign.misconception);
    return { ...table.by_counts[right][read.length - right], misconceptions, read };
  },

  list(table, read, part) {
    const steps = all("select", part).length;
    if (steps && new Set(read).size < steps) throw new Unclear("not-every-step");
    return { ...(table.listed[read] ?? { status: "wrong" }), read };
  },

  open: () => ({ status: "pending" }),
};

function mark(part, typed) {
  const { table } = marking[part.id];
  const nothing = { status: "blank", points: 0, misconceptions: [], note: "", read: null };
  if (isBlank(typed)) return nothing;
  try {
    return { ...nothing, ...lookUp[table.kind](table, typed.trim(), part) };
  } catch (error) {
    if (!(error instanceof Unclear)) throw error;
    return { ...nothing, status: "unclear", note: words.notes[error.message] };
  }
}
