// Saves each entry as it is typed, and lets the keyboard do the rest.
const PAUSE_MS = 250;
const MAX_OFFERED = 5;
const form = document.getElementById("marks");
const fields = [...form.querySelectorAll("input:not([type=hidden]), textarea")];
const comment = form.querySelector("textarea");
const code = form.querySelector("[type=hidden]");
const saved = document.getElementById("saved");
const earlier = [...document.querySelectorAll("#earlier button")];

// Only what changed is sent, so a tab that was left open undoes nothing in the sheet.
const stored = new Map(fields.map((field) => [field, field.defaultValue]));
const unsaved = () => fields.filter((field) => field.value !== stored.get(field));
let queue = Promise.resolve(true);
let timer;
let wishToLeave = null;

function say(text, kind) {
  saved.textContent = text;
  saved.className = kind;
}

// Gives whether all is saved. `confirms` saves even with no change: old marks then hold for this code.
async function send(confirms) {
  const changes = unsaved().map((field) => [field, field.value]);
  if (!changes.length && !confirms) return true;
  const body = new URLSearchParams(changes.map(([field, value]) => [field.name, value]));
  body.set("code", code.value);
  let answer;
  try {
    const headers = { Accept: "application/json" };
    answer = await (await fetch(location.pathname, { method: "POST", body, headers })).json();
  } catch {
    answer = { refusal: "review has stopped. Start it again, and open its new address." };
  }
  if (answer.refusal) {
    say(`Not saved: ${answer.refusal}`, "bad");
    return false;
  }
  for (const [field, value] of changes) stored.set(field, value);
  for (const [id, html] of Object.entries(answer)) document.getElementById(id).innerHTML = html;
  if (!unsaved().length) say(`Saved in ${form.dataset.sheet}`, "good");
  return true;
}

function save(confirms = false) {
  clearTimeout(timer);
  queue = queue.then(() => send(confirms));
  return queue;
}

// Only the latest wish counts, and typing takes it back.
async function leaveFor(address, confirms) {
  const wish = (wishToLeave = {});
  if ((await save(confirms)) && wish === wishToLeave) location.assign(address);
}

function offerComments() {
  const typed = comment.value.toLowerCase();
  const words = typed.split(/[.!?]\s/).pop().split(/\s+/);
  let offered = 0;
  for (const button of earlier) {
    const text = button.textContent.toLowerCase();
    const fits = !typed.includes(text) && words.every((word) => text.includes(word));
    button.hidden = !(fits && offered < MAX_OFFERED);
    if (!button.hidden) offered += 1;
  }
}

// It takes the place of the unfinished sentence, which was the search for it.
function useComment(button) {
  const finished = comment.value.match(/^.*[.!?]\s/s)?.[0] ?? "";
  comment.value = finished + button.textContent;
  comment.focus();
  comment.dispatchEvent(new Event("input", { bubbles: true }));
}

function moveAmongComments(event) {
  const stops = [comment, ...earlier.filter((button) => !button.hidden)];
  const isInsideText = event.target === comment && comment.selectionEnd < comment.value.length;
  const next = stops[stops.indexOf(event.target) + (event.key === "ArrowDown" ? 1 : -1)];
  if (stops.includes(event.target) && next && !isInsideText) {
    event.preventDefault();
    next.focus();
  }
}

function enterForm() {
  const field = form.querySelector("[data-unmarked]") ?? fields[0];
  field.focus({ preventScroll: true });
  if (field !== comment) field.select();
}

form.addEventListener("input", () => {
  wishToLeave = null;
  say(unsaved().length ? "Saving" : "", "quiet");
  offerComments();
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MS);
});
form.addEventListener("change", () => save());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  leaveFor(document.getElementById("next").href, true);
});
form.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Enter" && event.target === comment) {
    event.preventDefault();
    form.requestSubmit();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    moveAmongComments(event);
  } else if (event.key === "PageDown" || event.key === "PageUp") {
    event.preventDefault();
    window.scrollBy(0, (event.key === "PageDown" ? 0.8 : -0.8) * window.innerHeight);
  }
});
for (const button of earlier) button.addEventListener("click", () => useComment(button));
document.getElementById("enter").addEventListener("click", (event) => {
  event.preventDefault();
  enterForm();
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a:not([href^='#'])");
  if (link && unsaved().length) {
    event.preventDefault();
    leaveFor(link.href, false);
  }
});
window.addEventListener("beforeunload", (event) => {
  if (unsaved().length) event.preventDefault();
});
offerComments();
enterForm();
