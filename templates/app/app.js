// Forms work without this. With it they are sent in place, so that a failure loses nothing typed.

import { ask, follow, report, watch, wording } from "./connection.js";
import { one, pickByLetter, press, reflect, startClock } from "./controls.js";
import { dropOldDrafts, restoreDraft, saveDraft } from "./drafts.js";
import { editCode } from "./editor.js";

const BOUNCE = 500; // milliseconds
let isSending = false;
let nudgedAt = -Infinity;

// Put the eye on what is new, and the keyboard on the next step.
function arrive() {
  document.querySelectorAll("form[data-draft]").forEach(restoreDraft);
  reflect();
  startClock();
  if (one("#step .nudge[data-new]")) nudgedAt = performance.now();
  const news = one("[data-new]");
  // Never on a button: Space would press it, where the reader meant to scroll.
  one("[data-focus]")?.focus({ preventScroll: true });
  if (!news) return;
  one("#announcer").textContent = news.innerText;
  const { top, bottom } = news.getBoundingClientRect();
  const hasMoreBelow = news.closest(".prose")?.getBoundingClientRect().bottom > innerHeight;
  if (top < 0 || bottom > innerHeight - 140 || hasMoreBelow) {
    scrollBy(0, Math.min(top - 80, Math.max(top - innerHeight / 3, bottom - innerHeight + 140)));
  }
}

function show(page) {
  const editor = one("#code");
  const caret = editor === document.activeElement && [editor.selectionStart, editor.selectionEnd];
  const scrolled = editor?.scrollTop;
  document.title = page.title;
  one("#page").replaceWith(page.querySelector("#page"));
  one("#main").focus({ preventScroll: true });
  if (!one("[data-new]")) scrollTo(0, 0);
  arrive();
  if (!editor) return;
  if (caret) {
    one("#code").focus({ preventScroll: true });
    one("#code").setSelectionRange(...caret);
  }
  one("#code").scrollTop = scrolled;
}

// What putting a page in place would leave as it is: the language and the style sheets.
function frameOf(page) {
  const sheets = [...page.querySelectorAll("link")].map((link) => link.getAttribute("href"));
  return [page.documentElement.lang, ...sheets].join();
}

async function send(form, button) {
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const response = await ask(address, { method: "POST", body: new URLSearchParams(new FormData(form, button)) });
  if (!response) return;
  if (response.status === 413) return report(wording().tooLarge);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const problem = page.querySelector("[data-problem]");
  if (problem) return report(problem.textContent);
  if (response.redirected && new URL(response.url).pathname !== location.pathname) {
    location.assign(response.url);
  } else if (frameOf(page) !== frameOf(document)) {
    // A reload keeps the scroll position, which suits only the same page in another language.
    if (page.documentElement.lang === document.documentElement.lang) scrollTo(0, 0);
    location.reload();
  } else {
    show(page);
  }
}

addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending) return;
  const { target: form, submitter: button } = event;
  const label = button?.dataset.busy && [...button.childNodes];
  isSending = form.ariaBusy = true;
  if (label) button.textContent = button.dataset.busy;
  try {
    await send(form, button);
  } finally {
    isSending = form.ariaBusy = false;
    if (label) button.replaceChildren(...label);
  }
});

addEventListener("click", (event) => {
  const target = event.target.closest("button, a[href^='/']");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.type === "button") return press(target);
  // The second click of a double click would land on the next screen's button.
  if (event.detail > 1 || target.href) event.preventDefault();
  if (event.detail < 2 && target.href) follow(target.href);
});

addEventListener("input", ({ target }) => {
  nudgedAt = -Infinity;
  if (target.form?.dataset.draft) saveDraft(target.form);
  reflect();
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.isComposing || event.altKey) return;
  // Enter means the main button, where a browser would press the form's first.
  const confirms = key === "Enter" && (isCommand || target.matches("#step input, #main"));
  if (confirms || (key === "Enter" && event.repeat && !target.matches("textarea"))) {
    event.preventDefault();
    // Enter pressed twice must not spend the second try on the same answer.
    if (!event.repeat && performance.now() - nudgedAt > BOUNCE) one("[data-default]")?.click();
  } else if (target.matches("#code")) {
    editCode(event);
  } else if (/^[a-z]$/i.test(key) && !isCommand && target.matches("#main, #step .choice, #step .choice *")) {
    pickByLetter(key);
  }
});

// A page that Back brings from the browser's memory may show a screen that has passed.
addEventListener("pageshow", (event) => event.persisted && follow(location.href));

if (one("#step")) one("#main").focus({ preventScroll: true });
arrive();
watch();
dropOldDrafts();
