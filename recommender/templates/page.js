for (const button of document.querySelectorAll("[data-print]")) button.addEventListener("click", () => window.print());
// Behind a proxy, only the browser knows the service's address.
for (const place of document.querySelectorAll("[data-origin]")) place.textContent = location.origin;

// A form is sent once, and slow work shows that it is under way.
const wait = document.getElementById("wait");
const sent = new Set();
addEventListener("submit", (event) => {
  const form = event.target;
  if (sent.has(form)) return event.preventDefault();
  sent.add(form);
  setTimeout(() => sent.delete(form), 3000); // in case the sending was stopped
  wait.replaceChildren(document.createElement("progress"), ` ${form.dataset.wait ?? "Working…"}`);
  wait.hidden = false;
});
addEventListener("pageshow", () => (wait.hidden = true));

for (const kinds of document.querySelectorAll("select:has([data-hint])")) {
  kinds.addEventListener("change", () => (document.getElementById("hint").textContent = kinds.selectedOptions[0].dataset.hint));
}

// The browser filters a datalist by the typed text, which would hide suggestions by meaning. So each option
// carries that text as its label.
for (const [number, input] of document.querySelectorAll("input[data-suggest]").entries()) {
  const list = Object.assign(document.createElement("datalist"), { id: `suggestions-${number}` });
  input.after(list);
  input.setAttribute("list", list.id);
  let waiting;
  input.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(() => suggest(input, list), 150);
  });
}

async function suggest(input, list) {
  const typed = input.value.trim();
  const query = new URLSearchParams({ q: typed, occupations: input.dataset.suggest === "occupation" });
  const answer = typed.length > 1 ? await fetch(`${location.origin}/api/suggest?${query}`) : null;
  const found = answer?.ok ? await answer.json() : [];
  if (input.value.trim() !== typed) return;
  const option = ({ label }) => {
    const hasText = label.toLowerCase().includes(typed.toLowerCase());
    return new Option(hasText ? label : `${label} (for “${typed}”)`, label);
  };
  list.replaceChildren(...found.map(option));
}
