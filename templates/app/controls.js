// What script adds to the controls: the live reading, tapping an order, and the clock.

import { ask } from "./connection.js";
import { numberLines, restoreStarter } from "./editor.js";

const TYPING_PAUSE = 150;
export const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
let previewTimer, clockTimer;

function fill(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

async function preview(field) {
  const typed = field.value;
  const body = new URLSearchParams(new FormData(field.form));
  const response = typed.trim() && (await ask(field.dataset.preview, { method: "POST", body }));
  const reading = response?.ok && !response.redirected ? await response.text() : "";
  if (field.isConnected && field.value === typed) one("#reading").innerHTML = reading;
}

const orderTyped = () => [...one("#answer").value.toUpperCase().replace(/[^A-Z]/g, "")];

// Bring whatever depends on a field's value up to date.
export function reflect() {
  for (const option of all("button[data-letter]")) {
    const place = orderTyped().indexOf(option.dataset.letter) + 1;
    option.ariaPressed = place > 0;
    option.querySelector(".place").textContent = place || "";
  }
  for (const chip of all("[data-day]")) chip.ariaPressed = chip.dataset.day === one("#day").value;
  all("#code").forEach(numberLines);
  const field = one("[data-preview]");
  clearTimeout(previewTimer);
  if (field) previewTimer = setTimeout(preview, TYPING_PAUSE, field);
}

export function startClock() {
  clearInterval(clockTimer);
  const clock = one(".clock");
  if (!clock) return;
  const end = Date.now() + 1000 * clock.dataset.seconds;
  const show = () => {
    const left = Math.ceil((end - Date.now()) / 1000);
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.lastElementChild.textContent = left > 0 ? time : clock.dataset.over;
    clock.classList.toggle("over", left <= 0);
  };
  show();
  clockTimer = setInterval(show, 250);
}

export function press(button) {
  const { letter, day, restart } = button.dataset;
  if (letter) {
    const order = orderTyped();
    const changed = order.includes(letter) ? order.filter((each) => each !== letter) : [...order, letter];
    fill(one("#answer"), changed.join(" "));
  } else if (day) {
    fill(one("#day"), day);
  } else if (restart !== undefined) {
    restoreStarter(one("#code"));
    button.closest("details").open = false;
  }
}

// A letter picks its option.
export function pickByLetter(key) {
  const letter = CSS.escape(key.toUpperCase());
  const option = one(`.choice input[name=answer][value="${letter}"], button[data-letter="${letter}"]`);
  option?.click();
  if (option?.matches("input")) option.focus();
}
