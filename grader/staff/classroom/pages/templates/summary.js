// Sorts and filters the table of students.
const table = document.getElementById("students");
const rows = [...table.tBodies[0].rows];
const search = document.getElementById("search");
const choice = document.getElementById("choice");
const collator = new Intl.Collator(undefined, { numeric: true });

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    const isChosen = !choice.value || row.classList.contains(choice.value);
    row.hidden = !(isChosen && words.every((word) => text.includes(word)));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${rows.length}`;
}

function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = direction === 1 ? "ascending" : "descending";
  const isFigure = heading.classList.contains("figure");
  const keyed = rows.map((row) => [row.cells[heading.cellIndex].textContent.trim(), row]);
  keyed.sort(([one], [other]) => {
    if (!one || !other) return !one - !other; // empty cells stay last
    return direction * (isFigure ? parseFloat(one) - parseFloat(other) : collator.compare(one, other));
  });
  // Moving rows inside a table that is shown takes quadratic time.
  table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...keyed.map(([, row]) => row));
}

search.addEventListener("input", filter);
choice.addEventListener("change", filter);
for (const button of table.tHead.querySelectorAll("button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
filter();
