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

function classify() {
  let node = root;
  const path = [root], steps = [];
  while (node.children.length) {
    const field = byId("a" + node.attribute), value = Number(field.value), missing = !field.value;
    let branch = field.tagName === "INPUT" ? 1 + node.cuts.filter((cut) => value > cut).length : value;
    if (missing) branch = node.fill;
    const child = node.children.find((each) => each.branch === branch);
    if (!child) {
      steps.push(`${node.caption} has a value never seen, so the commonest class there`);
      break;
    }
    steps.push(child.condition + (missing && branch ? " (assumed)" : ""));
    path.push((node = child));
  }
  for (const line of document.querySelectorAll(".lit")) line.classList.remove("lit");
  for (const each of path) {
    each.line?.classList.add("lit");
    unfold(each);
  }
  const unread = document.querySelector("#case input:invalid");
  byId("answer").textContent = unread ? "" : node.label;
  byId("why").textContent = unread ? `${unread.labels[0].textContent} is not a number.` : steps.join(", ");
}

byId("tree").append(draw(root));
unfoldLevels(FIRST_VIEW);
classify();
byId("case").addEventListener("input", classify);
byId("case").addEventListener("submit", (event) => event.preventDefault());
byId("unfold").addEventListener("click", () => unfoldLevels(ONE_UNFOLD));
byId("fold").addEventListener("click", () => {
  for (const box of byId("tree").querySelectorAll("details")) box.open = false;
});
