// The results of the first tries: the score, then by topic and by misconception.
function total(amounts) {
  const millionths = Math.round(amounts.reduce((sum, amount) => sum + amount, 0) * 1e6);
  return Math.round(millionths / 1e4) / 100;
}

function scoreOf(tries) {
  return {
    score: total(tries.map(({ verdict }) => verdict?.points ?? 0)),
    max: total(tries.map(({ part }) => marking[part.id].points)),
  };
}

function showLine(id, sentence, tries) {
  byId(id).hidden = !tries.length;
  byId(id).textContent = say(sentence, { labels: tries.map(({ part }) => part.id).join(words.comma) });
}

// Each try is { part, verdict, hinted }; a part not yet tried has no verdict.
function showSummary(tries) {
  const done = tries.filter(({ verdict }) => verdict);
  for (const score of all(".score")) score.textContent = say(words.score, scoreOf(tries));
  byId("done").textContent = say(words.done, { done: done.length, parts: tries.length });
  all("#strip i").forEach((cell, i) => (cell.className = tries[i].verdict?.status ?? ""));
  showLine("hinted", words.hinted, tries.filter(({ hinted }) => hinted));
  showLine("waiting", words.waiting, done.filter(({ verdict }) => verdict.status === "pending"));

  for (const row of all("[data-topic]")) {
    const { score, max } = scoreOf(tries.filter(({ part }) => marking[part.id].topic === row.dataset.topic));
    row.querySelector(".bar i").style.width = `${max && (100 * score) / max}%`;
    row.querySelector("b").textContent = `${score} / ${max}`;
  }
  for (const item of all("[data-misconception]")) {
    const held = done.filter(({ verdict }) => verdict.misconceptions.includes(item.dataset.misconception));
    const link = ({ part }) => Object.assign(document.createElement("a"), { href: `#${part.id}`, textContent: part.id });
    item.hidden = !held.length;
    item.querySelector(".where").replaceChildren(...held.map(link));
  }
  byId("beliefs").hidden = !all("[data-misconception]:not([hidden])").length;
}
