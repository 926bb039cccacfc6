const all = (selector, root = document) => [...root.querySelectorAll(selector)];

const dialog = document.querySelector("dialog");
for (const button of all("button.enlarge")) {
  button.addEventListener("click", () => {
    dialog.querySelector("div").replaceChildren(Object.assign(new Image(), {
      src: button.firstElementChild.src, alt: button.firstElementChild.alt,
    }));
    dialog.showModal();
  });
}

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
let chosen = null; // the ids behind one conclusion

function filter() {
  const { words, verdict, basis, others } = Object.fromEntries(new FormData(form));
  const terms = words.toLowerCase().split(/\s+/);
  const isNarrowed = Boolean(chosen || words || verdict || basis || others);
  for (const claim of all(".claim")) {
    const text = claim.textContent.toLowerCase();
    const agrees = Object.entries({ verdict, basis, others }).every(([key, value]) => !value || claim.dataset[key] === value);
    claim.hidden = !(agrees && terms.every((term) => text.includes(term)) && (!chosen || chosen.includes(claim.id)));
  }
  for (const group of all("details.claims")) {
    group.hidden = !all(".claim:not([hidden])", group).length;
    group.open ||= isNarrowed;
  }
  document.querySelector("output").textContent = `${all(".claim:not([hidden])").length} of ${all(".claim").length} claims shown`;
}

function showOnly(ids) {
  for (const field of all("input, select", form)) field.value = "";
  chosen = ids;
  filter();
}

function reveal() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target) return;
  if (target.hidden) showOnly(null);
  for (let node = target; node; node = node.parentElement) if (node.tagName === "DETAILS") node.open = true;
  target.scrollIntoView();
}

if (form) {
  form.addEventListener("input", () => { chosen = null; filter(); });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.querySelector("button").addEventListener("click", () => showOnly(null));
  for (const link of all("a[data-claims]")) link.addEventListener("click", () => showOnly(link.dataset.claims.split(" ")));
  filter();
}
addEventListener("hashchange", reveal);
reveal();

let closed = [];
addEventListener("beforeprint", () => (closed = all("details:not([open])")).forEach((each) => (each.open = true)));
addEventListener("afterprint", () => closed.forEach((each) => (each.open = false)));
