const form = document.querySelector("form");
const items = [...document.querySelectorAll(".item")].map((item) => ({ item, text: item.textContent.toLowerCase() }));

function filter() {
  const words = form.elements.words.value.toLowerCase().split(/\s+/);
  const onlyOpen = form.elements["only-open"].checked;
  for (const { item, text } of items) {
    item.hidden = (onlyOpen && !item.classList.contains("open")) || !words.every((word) => text.includes(word));
  }
  const [shown, all] = [".path:not([hidden])", ".path"].map((selector) => document.querySelectorAll(selector).length);
  form.elements.shown.value = shown < all ? `${shown} of ${all} paths` : "";
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());

// Paper can't be clicked.
let opened = [];
addEventListener("beforeprint", () => {
  opened = [...document.querySelectorAll("details:not([open], .code, .closed)")];
  for (const details of opened) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of opened) details.open = false;
});
