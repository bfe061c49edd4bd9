// Checking, hints and solutions. Progress holds, by label: `first`, the try that counts; `last`,
// the try whose verdict is showing; `hinted`, for a hint seen before the first try; and `opened`.
const questions = all(".question");
const partsOf = (question) => all(".part", question);
const copyOf = (template) => template.content.cloneNode(true);
const isOpen = (part) => marking[part.id].table.kind === "open";
let progress;
const stateOf = (part) => (progress[part.id] ??= {});
const isUntried = (part) => stateOf(part).first === undefined;

function shownAnswer(part, read) {
  if (read === "true" || read === "false") return words[read];
  if (marking[part.id].table.kind === "number") return read;
  return [...read].join(part.querySelector("select") ? " → " : ", ");
}

function whatCounts(part, { status }) {
  const { first, last } = stateOf(part);
  if (status === "unclear") return first === undefined ? words.free_try : "";
  if (first === undefined || first === last || status === "blank") return "";
  return first ? words.first_counts : words.forfeited;
}

function showVerdict(part) {
  const { last } = stateOf(part);
  const box = part.querySelector(".verdict");
  if (box.dataset.shown === JSON.stringify([last])) return; // or a screen reader would repeat it
  box.dataset.shown = JSON.stringify([last]);
  box.replaceChildren();
  if (last === undefined) return;

  const verdict = mark(part, last);
  const view = copyOf(byId("verdict"));
  const sentences = [
    verdict.read && say(words.read_as, { read: shownAnswer(part, verdict.read) }),
    verdict.status === "partial" && say(words.earns, scoreOf([{ part, verdict }])),
    verdict.note,
    whatCounts(part, verdict),
  ];
  view.firstElementChild.className = verdict.status;
  view.querySelector("b").textContent = words[verdict.status];
  view.querySelector("span").textContent = sentences.filter(Boolean).join(words.between);
  for (const name of verdict.misconceptions) {
    const listed = all("[data-misconception]").find((item) => item.dataset.misconception === name);
    view.firstElementChild.append(listed.querySelector(".belief").cloneNode(true));
  }
  box.append(view);
}

function showQuestion(question) {
  const own = partsOf(question);
  const { opened = {} } = stateOf(own[0]);
  own.forEach(showVerdict);
  for (const button of all("[data-opens]", question)) {
    const isShown = Boolean(opened[button.dataset.opens]);
    button.setAttribute("aria-expanded", isShown);
    byId(button.getAttribute("aria-controls")).hidden = !isShown;
  }
  const forfeits = own.some((part) => isUntried(part) && isBlank(entered(part)));
  question.querySelector("[data-opens=solution]").textContent = forfeits ? words.give_up : words.solution;
}

function show() {
  questions.forEach(showQuestion);
  showSummary(
    parts.map((part) => {
      const { first, hinted } = stateOf(part);
      return { part, hinted, verdict: first === undefined ? null : mark(part, first) };
    }),
  );
}

// Returns whether the entry could be read. An empty or unclear one does not spend the first try.
function check(part) {
  const state = stateOf(part);
  state.last = entered(part);
  const { status } = mark(part, state.last);
  const mayRevise = isOpen(part) && !state.sawSolution; // checking told its writer nothing
  if (status !== "blank" && status !== "unclear" && (isUntried(part) || mayRevise)) state.first = state.last;
  return status !== "unclear";
}

function toggle(question, panel) {
  const own = partsOf(question);
  const opened = (stateOf(own[0]).opened ??= {});
  if (panel === "hint") {
    for (const part of own.filter(isUntried)) stateOf(part).hinted = true;
  } else if (!opened.solution) {
    const unclear = own.filter((part) => !check(part) && isUntried(part));
    if (unclear.length) return controls(unclear[0])[0].focus();
    for (const state of own.map(stateOf)) Object.assign(state, { first: state.first ?? "", sawSolution: true });
  }
  opened[panel] = !opened[panel];
}

function firstTries() {
  act(() => parts.filter((part) => !isBlank(entered(part))).forEach(check));
  const hinted = byId("hinted").hidden ? [] : [byId("hinted").textContent];
  return sheetText((part) => stateOf(part).first ?? "", [words.sheet_comment, ...hinted]);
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
    part.append(copyOf(byId("verdict-box")));
    part.oninput = () => act(() => delete stateOf(part).last);
    part.onkeydown = (event) => {
      if (event.key === "Enter" && event.target.matches("input") && !event.isComposing) act(() => check(part));
    };
  }
});

byId("check-all").onclick = () => {
  act(() => parts.forEach(check));
  byId("results").focus();
};
document.querySelector("header").after(byId("progress"));
for (const element of all(".scripted")) element.hidden = false;

const keep = openPaper("practice", {
  show(restored) {
    progress = restored;
    show();
  },
  sheet: firstTries,
});
