// Checking, hints and solutions. Progress holds, by label: `first`, the try that counts, which is
// empty if the part was given up; `last`, the try whose verdict is showing; `hinted`, for a hint seen
// before the first try; `hints`, the count of its own that are showing; `sawSolution`; and `opened`.
const questions = all(".question");
const partsOf = (question) => all(".part", question);
const copyOf = (template) => template.content.cloneNode(true);
const isOpen = (part) => marking[part.id].table.kind === "open";
let progress;
const stateOf = (part) => (progress[part.id] ??= {});
const isUntried = (part) => stateOf(part).first === undefined;
const isFormula = (part) => marking[part.id].table.kind === "formula";
const sourcesOf = (part) => marking[part.id].follows?.sources.map(({ label }) => byId(label)) ?? [];

// A try is marked in the light of the earlier parts' first tries, as the saved sheet is, or with
// `isLatest`, of their latest. Every keystroke redraws the page, so verdicts are kept.
const verdicts = new Map();
function verdictOn(part, typed, isLatest) {
  const earlier = (label) => {
    const { first = "", last } = stateOf(byId(label));
    return verdictOn(byId(label), (isLatest && last) || first, isLatest);
  };
  const asked = JSON.stringify([part.id, typed, sourcesOf(part).map(({ id }) => earlier(id))]);
  if (!verdicts.has(asked)) verdicts.set(asked, mark(part, typed, earlier));
  return verdicts.get(asked);
}

const isUnclear = (part, typed = entered(part)) => verdictOn(part, typed).status === "unclear";
const lacksTry = (part) => isUntried(part) && (isEmpty(part) || isUnclear(part));

// Whether its key is no longer a secret.
function isSolved(part) {
  const { first = "", last = "", sawSolution } = stateOf(part);
  return Boolean(sawSolution) || [verdictOn(part, first), verdictOn(part, last)].some(({ status, follows }) => status === "right" && !follows);
}

function shownAnswer(part, read) {
  if (isFormula(part)) return asMath(read);
  if (part.querySelector("[type=text]")) return read;
  if (part.querySelector("[type=radio]")) return words[read] ?? read;
  return [...read].join(part.querySelector("select") ? " → " : words.comma);
}

function whatCounts(part, { status }) {
  const { first, last } = stateOf(part);
  if (first === undefined) return status === "unclear" ? words.free_try : "";
  if (first) return first === last ? "" : words.first_counts;
  return status === "blank" || status === "unclear" ? words.gave_up : words.forfeited;
}

// A keyboard must be able to scroll a formula that is wider than its box.
function focusableIfWide(box) {
  if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
}

// What this answer did, as in render/diagnosis.py. A select-all's slips would give its key away.
function diagnosisOf(part, { status, read, misconceptions }) {
  if (status !== "wrong" && status !== "partial") return [];
  const sentences = (kind, names) => names.flatMap((name) => byId(`${kind}-${part.id}-${name}`) ?? []);
  const told = sentences("told", misconceptions);
  const { kind, key } = marking[part.id].table;
  if (told.length || isFormula(part)) return told;
  if (kind !== "multi") return sentences("slip", [read]);
  const [extra, missing] = [[read, key], [key, read]].map(([some, others]) => [...some].filter((c) => !others.includes(c)));
  return stateOf(part).sawSolution ? sentences("slip", [...extra, ...missing]) : [];
}

function showVerdict(part) {
  const { first, last } = stateOf(part);
  const verdict = last === undefined ? null : verdictOn(part, last, last !== first);
  const diagnosis = verdict ? diagnosisOf(part, verdict) : [];
  const box = part.querySelector(".verdict");
  const shown = JSON.stringify([first, last, verdict, diagnosis.length]);
  if (box.dataset.shown === shown) return; // or a screen reader would repeat it
  box.dataset.shown = shown;
  box.replaceChildren();
  if (!verdict) return;

  const view = copyOf(byId("verdict")).firstElementChild;
  const sentences = [
    verdict.status === "partial" && say(words.earns, scoreOf([{ part, verdict }])),
    verdict.note,
    whatCounts(part, verdict),
  ];
  view.className = verdict.status;
  view.querySelector("b").textContent = words[verdict.status];
  view.querySelector(".notes").textContent = sentences.filter(Boolean).join(words.between);
  if (!verdict.read) view.querySelector(".read").remove();
  view.append(...diagnosis.map(copyOf));
  for (const name of verdict.misconceptions) {
    const listed = all("[data-misconception]").find((item) => item.dataset.misconception === name);
    const belief = view.appendChild(listed.querySelector(".belief").cloneNode(true));
    belief.querySelector("b").textContent = words.likely_belief;
  }
  box.append(view);
  for (const slot of all(".answer", view)) {
    slot.append(shownAnswer(part, verdict.read));
    focusableIfWide(slot);
  }
}

// A formula is shown as it is read so far, until its verdict takes that over.
function showPreview(part) {
  const [box, typed] = [part.querySelector(".preview"), stateOf(part).last === undefined ? entered(part) : ""];
  if (!box || box.dataset.shown === typed) return;
  box.dataset.shown = typed;
  const sides = readOrCause(() => readSides(typed, marking[part.id].table));
  box.replaceChildren(sides instanceof Unclear ? "…" : asMath(sides.at(-1)));
  box.hidden = !typed;
  focusableIfWide(box);
}

function showHints(part) {
  const [steps, { hints = 0 }] = [all(".hint", part), stateOf(part)];
  steps.forEach((step, i) => (step.hidden = i >= hints));
  for (const button of all(".next-hint", part)) {
    button.textContent = hints ? words.next_hint : words.hint;
    button.hidden = hints >= steps.length;
  }
}

function showQuestion(question) {
  const own = partsOf(question);
  const { opened = {} } = stateOf(own[0]);
  for (const showPart of [showPreview, showVerdict, showHints]) own.forEach(showPart);
  question.classList.toggle("solved", own.every(isSolved));
  for (const button of all("[data-opens]", question)) {
    const isShown = Boolean(opened[button.dataset.opens]);
    button.setAttribute("aria-expanded", isShown);
    byId(button.getAttribute("aria-controls")).hidden = !isShown;
  }
  question.querySelector("[data-opens=solution]").textContent = own.some(lacksTry) ? words.give_up : words.solution;
}

function show() {
  questions.forEach(showQuestion);
  showSummary(
    parts.map((part) => {
      const { first, last = "", hinted } = stateOf(part);
      return { part, hinted, unclear: isUnclear(part, last), verdict: first === undefined ? null : verdictOn(part, first) };
    }),
  );
}

// An empty or unclear entry does not spend the first try. An answer may follow from an earlier one,
// so that is checked with it.
function check(part) {
  sourcesOf(part).filter((source) => isUntried(source) && !isEmpty(source)).forEach(check);
  const state = stateOf(part);
  state.last = entered(part);
  if (!lacksTry(part)) state.first ??= state.last;
}

function edit(part) {
  const state = stateOf(part);
  delete state.last;
  if (isOpen(part) && !state.sawSolution) delete state.first; // checking told its writer nothing
}

// A hint helps with its own part and with those after it.
function countHint(part) {
  const own = partsOf(part.closest(".question"));
  for (const helped of own.slice(own.indexOf(part)).filter(isUntried)) stateOf(helped).hinted = true;
}

function nextHint(part) {
  const step = stateOf(part).hints ?? 0;
  act(() => {
    stateOf(part).hints = step + 1;
    countHint(part);
  });
  all(".hint", part)[step].focus();
}

function toggle(question, panel) {
  const own = partsOf(question);
  const opened = (stateOf(own[0]).opened ??= {});
  if (panel === "hint") {
    countHint(own.find((part) => !part.querySelector(".hint")));
  } else if (!opened.solution) {
    own.forEach(check);
    for (const state of own.map(stateOf)) Object.assign(state, { first: state.first ?? "", sawSolution: true });
  }
  opened[panel] = !opened[panel];
}

function firstTries() {
  act(() => parts.filter((part) => !(isEmpty(part) && isUntried(part))).forEach(check));
  const declared = all("#missed, #hinted").filter((line) => !line.hidden).map((line) => line.textContent);
  return sheetText((part) => stateOf(part).first ?? "", [words.sheet_comment, ...declared]);
}

function act(change) {
  change();
  show();
  keep();
}

all("template.help").forEach((help, i) => {
  const question = questions[i];
  const checkQuestion = () => act(() => partsOf(question).forEach(check));
  question.append(copyOf(help));
  question.querySelector(".check").onclick = checkQuestion;
  for (const button of all("[data-opens]", question)) {
    button.onclick = () => act(() => toggle(question, button.dataset.opens));
  }
  for (const part of partsOf(question)) {
    part.append(copyOf(byId(`help-${part.id}`)));
    for (const button of all(".next-hint", part)) button.onclick = () => nextHint(part);
    part.oninput = () => act(() => edit(part));
    part.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, select")) return;
      act(() => check(part));
    };
  }
});

byId("check-all").onclick = () => {
  act(() => parts.forEach(check));
  byId("results").focus();
};
document.querySelector("header").after(byId("progress"));
for (const element of all(".scripted")) element.hidden = false;

offerSaving(firstTries, {
  empty: (part) => isUntried(part) && isEmpty(part),
  unclear: (part) => lacksTry(part) && !isEmpty(part) && !isBadOrder(part),
  disordered: (part) => isUntried(part) && isBadOrder(part),
  full: isFull,
});
const keep = openPaper("practice", (restored) => {
  progress = restored;
  show();
});
