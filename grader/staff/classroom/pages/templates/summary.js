// Sorts and filters the table of students.
const table = document.getElementById("students");
const all = document.getElementById("all");
const search = document.getElementById("search");
const choice = document.getElementById("choice");
const collator = new Intl.Collator(undefined, { numeric: true });
let rows = [...table.tBodies[0].rows];
let mostShown = Number(all.dataset.first);

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  let fitting = 0;
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    const isChosen = !choice.value || row.classList.contains(choice.value);
    const fits = isChosen && words.every((word) => text.includes(word));
    if (fits) fitting += 1;
    row.hidden = !fits || fitting > mostShown;
  }
  all.hidden = fitting <= mostShown;
  const more = all.hidden ? "" : `; the first ${mostShown} are shown`;
  document.getElementById("shown").textContent = `${fitting} of ${rows.length}${more}`;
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
  rows = keyed.map(([, row]) => row);
  table.tBodies[0].replaceChildren(...rows);
  filter();
}

all.addEventListener("click", () => {
  mostShown = Infinity;
  filter();
});
search.addEventListener("input", filter);
choice.addEventListener("change", filter);
for (const button of table.tHead.querySelectorAll("button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
filter();
