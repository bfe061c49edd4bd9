"use strict";
// A paper's controls: reading them, keeping them over a reload, and saving them as a sheet.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const parts = all(".part");
const controls = (part) => all("input, select, textarea", part);
const isBox = (control) => control.type === "radio" || control.type === "checkbox";
const entered = (part) => controls(part).map((c) => (isBox(c) && !c.checked ? "" : c.value)).join("");

function sheetText(answerTo, comments = []) {
  // Whatever can end a line is a break here, and "> " keeps the next line from reading as a label.
  const lines = (text) => text.split(/[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029]+/).filter((line) => line.trim());
  return [
    document.querySelector("header").dataset.sheet,
    `# student: ${lines(byId("student").value).join(" ")}`,
    ...comments.map((comment) => `# ${comment}`),
    ...parts.map((part) => `${part.id}: ${lines(answerTo(part)).join("\n> ")}`),
    "",
  ].join("\n");
}

// Chromium gives a page an empty storage that keeps nothing, if the page uses it or listens to it
// before the browser has registered the page. Any reply from the browser comes after that.
const storageIsReady = Promise.allSettled([navigator.permissions?.query({ name: "persistent-storage" })]);

// Calls `show(progress)` whenever progress is replaced. Returns the function that stores progress.
function openPaper(kind, { show, sheet }) {
  const { sheet: identity, file } = document.querySelector("header").dataset;
  const place = `quizgen ${kind} ${identity}`;
  const fields = controls(document);
  const property = (field) => (isBox(field) ? "checked" : "value");
  const snapshot = () => fields.map((field) => field[property(field)]);
  let progress;

  function restore(saved) {
    fields.forEach((field, i) => {
      const initial = isBox(field) ? false : field.getAttribute("value") ?? "";
      field[property(field)] = saved?.fields?.[i] ?? initial;
    });
    show((progress = saved?.progress ?? {}));
  }
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      byId("unsaved").hidden = false;
    }
  }
  const stored = () => withStorage((storage) => JSON.parse(storage.getItem(place)));
  const store = (storage) => storage.setItem(place, JSON.stringify({ fields: snapshot(), progress }));

  restore();
  const opened = storageIsReady.then(() => {
    const saved = stored();
    if (saved) restore(saved);
    addEventListener("storage", (event) => event.key === place && restore(stored()));
    byId("sheet").hidden = false;
  });
  const keep = () => opened.then(() => withStorage(store));
  addEventListener("input", keep);
  byId("save").onclick = () => {
    const href = URL.createObjectURL(new Blob([sheet()], { type: "text/plain;charset=utf-8" }));
    Object.assign(document.createElement("a"), { href, download: file }).click();
  };
  byId("restart").onclick = ({ target }) => {
    if (!confirm(target.dataset.confirm)) return;
    withStorage((storage) => storage.removeItem(place));
    restore();
    byId("student").focus();
  };
  return keep;
}
