const MAX_DRAWN = 30;
const form = document.querySelector("form");
const items = [...document.querySelectorAll(".item")].map((item) => ({ item, text: item.textContent.toLowerCase() }));
const paths = [...document.querySelectorAll(".path")];
const hopsOf = new Map(paths.map((path) => [path, JSON.parse(path.dataset.hops)]));
const buttons = [...document.querySelectorAll("#changes button")];
let change = "";

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const goalsOf = (path) => [path.dataset.harm, ...hopsOf.get(path).map(([, target]) => target)];
const sorted = (texts) => [...new Set(texts)].sort();
const subjects = sorted(paths.map((path) => path.dataset.subject));
document.querySelector("#subjects").append(...subjects.map((subject) => new Option(subject)));
form.elements.goal.append(...sorted(paths.flatMap(goalsOf)).map((goal) => new Option(goal, goal)));

/** The subjects that a name stands for, with the groups that the API server puts it in. A bare name is any that has it. */
function holdersOf(typed) {
  const isWhole = /^(user|group|serviceaccount)\//.test(typed);
  const named = isWhole ? [typed] : subjects.filter((subject) => subject.endsWith(`/${typed}`));
  const holders = new Set([...named, "group/system:authenticated"]);
  for (const [sort, namespace] of named.map((subject) => subject.split("/"))) {
    if (sort === "serviceaccount") holders.add("group/system:serviceaccounts").add(`group/system:serviceaccounts:${namespace}`);
  }
  return holders;
}

/** A word is not found inside a longer one, so that dev1 leaves out dev10. */
function hasWord(text, word) {
  const isInside = (own, neighbour) => /[a-z0-9]/.test(own) && /[a-z0-9]/.test(neighbour ?? "");
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!isInside(word[0], text[at - 1]) && !isInside(word.at(-1), text[at + word.length])) return true;
  }
  return false;
}

function draw(shown) {
  const rows = shown.slice(0, MAX_DRAWN).map((path) => {
    const row = element("a", `chain ${path.classList.contains("open") ? "open" : "closed"}`, "");
    row.href = `#${path.id}`;
    row.addEventListener("click", () => path.setAttribute("open", ""));
    row.append(element("span", "box", path.dataset.subject));
    for (const [how, target] of hopsOf.get(path)) row.append(element("span", "arrow", how), element("span", "box", target));
    return row;
  });
  if (shown.length > MAX_DRAWN) rows.push(element("p", "aside", `And ${shown.length - MAX_DRAWN} more, below.`));
  document.querySelector("#drawn")?.replaceChildren(...rows);
}

function filter() {
  const [subject, goal] = [form.elements.subject.value.trim(), form.elements.goal.value];
  const words = form.elements.words.value.toLowerCase().split(/\s+/).filter(Boolean);
  const onlyOpen = form.elements["only-open"].checked;
  const holders = holdersOf(subject);
  const isPicked = (path) =>
    (!subject || holders.has(path.dataset.subject)) &&
    (!goal || goalsOf(path).includes(goal)) &&
    (!change || path.dataset.change === change);
  for (const { item, text } of items) {
    const fits = (!onlyOpen || item.classList.contains("open")) && words.every((word) => hasWord(text, word));
    item.hidden = !fits || (hopsOf.has(item) && !isPicked(item));
  }
  const shown = paths.filter((path) => !path.hidden);
  const isFiltered = Boolean(subject || goal || change || words.length);
  form.elements.shown.value = shown.length < paths.length ? `${shown.length} of ${paths.length} paths` : "";
  document.querySelector("#worst")?.toggleAttribute("hidden", isFiltered);
  draw(isFiltered ? shown : []);
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
for (const button of buttons) {
  button.addEventListener("click", () => {
    change = change === button.value ? "" : button.value;
    for (const own of buttons) own.setAttribute("aria-pressed", own.value === change);
    filter();
  });
}

// Paper can't be clicked.
let opened = [];
addEventListener("beforeprint", () => {
  opened = [...document.querySelectorAll("details:not([open], .code, .closed)")];
  for (const details of opened) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of opened) details.open = false;
});
