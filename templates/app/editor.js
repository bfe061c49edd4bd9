// What makes a text area a code editor: line numbers, and indenting.

const INDENT = "    ";
let tabLeaves;

export function numberLines(editor) {
  const numbers = editor.parentElement.querySelector(".line-numbers");
  numbers.textContent = editor.value.split("\n").map((_, index) => index + 1).join("\n");
  editor.onscroll = () => (numbers.scrollTop = editor.scrollTop);
  editor.onscroll();
}

export function restoreStarter(editor) {
  replaceRange(editor, 0, editor.value.length, editor.dataset.starter);
}

// execCommand is the only way to edit that the browser's Undo can take back.
function replaceRange(editor, start, end, text) {
  editor.focus();
  editor.setSelectionRange(start, end);
  document.execCommand(text ? "insertText" : "delete", false, text);
}

// Tab indents, unless Escape came just before it: a keyboard must be able to leave.
export function editCode(event) {
  const editor = event.target;
  const { value, selectionStart: start, selectionEnd: end } = editor;
  const lineStart = start && value.lastIndexOf("\n", start - 1) + 1;
  const leaves = tabLeaves;
  if (event.key !== "Shift") tabLeaves = event.key === "Escape";
  if (event.key === "Enter") {
    const line = value.slice(lineStart, start);
    replaceRange(editor, start, end, `\n${line.match(/^ */)[0]}${/:\s*$/.test(line) ? INDENT : ""}`);
  } else if (event.key !== "Tab" || leaves) {
    return;
  } else if (start === end && !event.shiftKey) {
    replaceRange(editor, start, end, INDENT);
  } else {
    const lines = value.slice(lineStart, end);
    const moved = event.shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (moved !== lines) replaceRange(editor, lineStart, end, moved);
    if (start !== end) editor.setSelectionRange(lineStart, lineStart + moved.length);
  }
  event.preventDefault();
}
