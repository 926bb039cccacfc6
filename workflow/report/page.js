const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// An enlarged figure has an entry in the history, so that Back closes it.
const dialog = document.querySelector("dialog");
for (const button of all("button.enlarge")) {
  button.addEventListener("click", () => {
    const { src, alt } = button.firstElementChild;
    dialog.querySelector("div").replaceChildren(Object.assign(new Image(), { src, alt }));
    remember();
    history.pushState({ ...history.state, isEnlarged: true }, "");
    dialog.showModal();
    dialog.querySelector("div").focus(); // so that the arrow keys scroll it
  });
}
dialog.addEventListener("close", () => history.state?.isEnlarged && history.back());

for (const button of all("button[data-copy]")) {
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(button.dataset.copy);
      button.textContent = "Copied";
    } catch {
      prompt("Copy this sentence", button.dataset.copy);
    }
  });
}

const form = document.querySelector("form.filters");
let chosen = null; // the ids that a link has selected, and what they are

function filter() {
  const { words, ...menus } = Object.fromEntries(new FormData(form));
  const found = new Set(matching(all(".claim"), words));
  for (const claim of all(".claim")) {
    const agrees = Object.entries(menus).every(([key, value]) => !value || claim.dataset[key].split("|").includes(value));
    claim.hidden = !(agrees && found.has(claim) && (!chosen || chosen.ids.includes(claim.id)));
  }
  const chosenOptions = all("select", form).filter(({ value }) => value).map((menu) => `“${menu.selectedOptions[0].text}”`);
  const limits = [chosen?.name, words && `that match “${words}”`, chosenOptions.length && `filed under ${chosenOptions.join(" and ")}`].filter(Boolean);
  for (const group of all("details.claims")) {
    group.hidden = !all(".claim:not([hidden])", group).length;
    group.open ||= limits.length > 0;
  }
  const count = `${all(".claim:not([hidden])").length} of ${all(".claim").length} claims shown`;
  document.querySelector("output").textContent = limits.length ? `${count}: only those ${limits.join(", and ")}` : count;
  document.querySelector("#claims").classList.toggle("narrowed", limits.length > 0);
}

function showOnly(selection) {
  for (const field of all("input, select", form)) field.value = "";
  chosen = selection;
  filter();
}

// The keyboard's focus goes along, so that Tab goes on from there.
function reveal() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target) return;
  if (target.hidden) showOnly(null);
  for (let node = target; node; node = node.parentElement) if (node.tagName === "DETAILS") node.open = true;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

// Each entry of the history keeps its filter, what was open and the place, so that Back returns to them.
function remember() {
  if (dialog.open) return;
  const fields = form ? Object.fromEntries(new FormData(form)) : {};
  history.replaceState({ fields, chosen, open: all("details").map((each) => each.open), top: scrollY }, "");
}

function restore() {
  const { state } = history;
  dialog.close();
  if (!state) return reveal();
  for (const [name, value] of Object.entries(state.fields)) form.elements[name].value = value;
  chosen = state.chosen;
  if (form) filter();
  all("details").forEach((each, index) => (each.open = state.open[index]));
  scrollTo(0, state.top);
}

if (form) {
  form.addEventListener("input", () => { filter(); remember(); });
  form.addEventListener("submit", (event) => event.preventDefault());
  document.querySelector("#show-all").addEventListener("click", () => { showOnly(null); remember(); });
  filter();
}
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  remember();
  if (!link.getAttribute("href").startsWith("#")) return;
  event.preventDefault();
  history.pushState(null, "", link.getAttribute("href"));
  if (link.dataset.claims) showOnly({ ids: link.dataset.claims.split(" "), name: link.dataset.name });
  reveal();
  remember();
});
let resting;
addEventListener("scroll", () => { clearTimeout(resting); resting = setTimeout(remember, 300); });
history.scrollRestoration = "manual";
addEventListener("popstate", restore);
restore();

// What is marked "on-request" is printed only if the box is ticked, or if the reader has opened or narrowed it.
const printAll = document.querySelector("#print-all");
let closed = [];
addEventListener("beforeprint", () => {
  const isWhole = printAll?.checked ?? true;
  document.body.classList.toggle("whole", isWhole);
  closed = all("details:not([open])").filter((each) => isWhole || !each.closest(".on-request:not(.narrowed)"));
  closed.forEach((each) => (each.open = true));
});
addEventListener("afterprint", () => closed.forEach((each) => (each.open = false)));
