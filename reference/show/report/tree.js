// The folding tree and the form. NODES lists each node before its children.
const DEEPEST = 150; // browsers fail on deeper nesting; the answer and its path have no such limit
const FIRST_VIEW = 60, ONE_UNFOLD = 3000; // lines

const above = [];
for (const [depth, branch, way, caption, condition, label, attribute, fill, cuts] of NODES) {
  above[depth] = { depth, branch, way, caption, condition, label, attribute, fill, cuts, children: [] };
  if (depth) above[depth - 1].children.push(above[depth]);
}
const root = above[0];
const byId = (id) => document.getElementById(id);

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// A node's children enter the page only when it is first unfolded.
function draw(node) {
  const folds = node.children.length && node.depth < DEEPEST;
  node.line = element(folds ? "summary" : "div", "line");
  if (node.way) node.line.append(element("span", "way", node.way + " → "));
  node.line.append(element("b", "", node.caption + (node.children.length && !folds ? " …" : "")));
  const box = element(folds ? "details" : "div", "");
  box.append(node.line);
  if (folds) {
    node.box = box;
    box.addEventListener("toggle", () => box.open && unfold(node));
  }
  return box;
}

function unfold(node) {
  if (!node.box) return;
  if (!node.children[0].line) for (const child of node.children) node.box.append(draw(child));
  node.box.open = true;
}

// Whole levels, from the top, while they add few enough lines.
function unfoldLevels(lines) {
  let level = [root];
  while ((level = level.filter((node) => node.box)).length) {
    for (const node of level) if (!node.box.open) lines -= node.children.length;
    if (lines < 0 && level[0] !== root) break;
    level.forEach(unfold);
    level = level.flatMap((node) => node.children);
  }
}

// A comma is a decimal mark too. Gives the number, or else why there is none.
function readNumber(typed) {
  let text = typed.replace(/[\s']/g, "").replace("\u2212", "-");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    return { doubt: `may be ${text.replace(",", ".")} or ${text.replace(",", "")}. Type one of them` };
  }
  if (/^[-+]?\d{1,3}(,\d{3})+\.\d*$|^[-+]?\d{1,3}(,\d{3}){2,}$/.test(text)) text = text.replaceAll(",", "");
  if (/^[-+]?\d{1,3}(\.\d{3})+,\d*$/.test(text)) text = text.replaceAll(".", "");
  text = text.replace(",", ".");
  const isNumber = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) && isFinite(text);
  return isNumber ? { value: Number(text) } : { doubt: "is not a number" };
}

// For each attribute its number, its value's code, or null; and a sentence for each bad field.
function readCase() {
  const values = [], faults = [];
  for (const field of byId("case").elements) {
    const typed = field.value.trim();
    const { value = null, doubt } = typed === "" || typed === "?" ? {} : readNumber(typed);
    field.setAttribute("aria-invalid", Boolean(doubt));
    if (doubt) faults.push(`${field.labels[0].textContent} ${doubt}.`);
    values.push(value);
  }
  return { values, faults };
}

function branchFor(node, value) {
  if (value === null) return node.fill;
  if (NUMERIC[node.attribute]) return 1 + node.cuts.filter((cut) => value > cut).length;
  const isTwoWay = node.cuts.length > 0 && value > 0;
  if (isTwoWay) return node.cuts.includes(value) ? 1 : 2;
  return value;
}

// As `add_up` in model/sums.py does it.
function addUp(terms, values) {
  let total = 0;
  for (const [attribute, code, weight, usual] of terms) {
    const value = values[attribute], factor = code ? Number(value === code) : value;
    total += weight * (value === null ? usual : factor);
  }
  return Math.floor(total * 100 + 0.5) / 100;
}

function follow(entered) {
  const values = [...entered, ...SUMS.map((terms) => addUp(terms, entered))];
  const isAssumed = (index) => index < entered.length
    ? entered[index] === null
    : SUMS[index - entered.length].some(([attribute]) => entered[attribute] === null);
  let node = root;
  const path = [root], steps = [];
  while (node.children.length) {
    const value = values[node.attribute], branch = branchFor(node, value);
    const child = node.children.find((each) => each.branch === branch);
    if (!child) {
      steps.push(`${node.caption} has a value never seen, so the commonest class there`);
      break;
    }
    steps.push(child.condition + (isAssumed(node.attribute) && branch ? " (assumed)" : ""));
    node = child;
    path.push(node);
  }
  return { path, answer: node.label, why: steps.join(", ") || "The tree is one leaf." };
}

function classify() {
  const { values, faults } = readCase();
  let result = { path: [], answer: "", why: faults.join(" ") || "Enter a value to see the class." };
  if (!faults.length && values.some((value) => value !== null)) result = follow(values);
  for (const line of document.querySelectorAll(".lit")) line.classList.remove("lit");
  for (const node of result.path) {
    node.line?.classList.add("lit");
    unfold(node);
  }
  byId("verdict").hidden = !result.path.length;
  byId("answer").textContent = result.answer;
  byId("why").textContent = result.why;
}

byId("tree").append(draw(root));
unfoldLevels(FIRST_VIEW);
classify();
// After Back, a browser puts the fields' values back without an input event, as late as this.
addEventListener("pageshow", () => setTimeout(classify));
byId("case").addEventListener("input", classify);
byId("case").addEventListener("submit", (event) => event.preventDefault());
byId("unfold").addEventListener("click", () => unfoldLevels(ONE_UNFOLD));
byId("fold").addEventListener("click", () => {
  for (const box of byId("tree").querySelectorAll("details")) box.open = false;
});
