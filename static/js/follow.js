// The builder's name fields suggest people or papers, and Enter asks a query.

const SEARCH = document.currentScript.dataset.search;
const PAUSE_IN_TYPING = 150;
const SHORTEST_SEARCH = 2;
const NARROW_GRAPH = 480;

function suggestNames(picker) {
  const [input, picked, list] = picker.children;
  const { route } = input.form.elements;
  let timer, request;

  const chosen = () => list.querySelector("[aria-selected=true]");

  function show(results) {
    const options = results.map(({ id, name, note }) => {
      const option = Object.assign(document.createElement("li"), { id: `${list.id}-${id}`, role: "option" });
      Object.assign(option.dataset, { id, name });
      option.append(name, Object.assign(document.createElement("small"), { textContent: note }));
      return option;
    });
    list.replaceChildren(...options);
    list.hidden = !options.length;
    input.ariaExpanded = String(!list.hidden);
    input.removeAttribute("aria-activedescendant");
  }

  function close() {
    clearTimeout(timer);
    request?.abort();
    show([]);
  }

  async function search() {
    request = new AbortController();
    const asked = new URLSearchParams({ q: input.value, kind: route.selectedOptions[0].dataset.kind });
    try {
      const response = await fetch(`${SEARCH}&${asked}`, { signal: request.signal });
      show(response.ok ? (await response.json()).results : []);
    } catch {
      // Overtaken or offline: the name can still be typed in full.
    }
  }

  function typed() {
    picked.value = "";
    clearTimeout(timer);
    request?.abort();
    if (input.value.trim().length < SHORTEST_SEARCH) show([]);
    else timer = setTimeout(search, PAUSE_IN_TYPING);
  }

  function pick(option) {
    [input.value, picked.value] = [option.dataset.name, option.dataset.id];
    close();
    input.form.requestSubmit();
  }

  function move(by) {
    const options = [...list.children];
    const from = chosen() ? options.indexOf(chosen()) : Math.min(-by, 0);
    const next = options.at((from + by) % options.length);
    for (const option of options) option.ariaSelected = String(option === next);
    input.setAttribute("aria-activedescendant", next.id);
    next.scrollIntoView({ block: "nearest" });
  }

  input.addEventListener("input", typed);
  input.addEventListener("blur", close);
  route.addEventListener("change", () => (picked.value = ""));
  input.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (list.hidden) return;
    if (by) move(by);
    else if (event.key === "Escape") close();
    else if (event.key === "Enter" && chosen()) pick(chosen());
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
  list.addEventListener("click", ({ target }) => target.closest("li") && pick(target.closest("li")));
}

// On a phone, titles beside the answer would leave no room for the paths. This runs before drawing.
function fitGraph(chart) {
  const source = chart.querySelector("script");
  const figure = JSON.parse(source.textContent);
  const { xaxis, yaxis } = figure.layout;
  yaxis.ticktext = yaxis.ticktext.map((name) => name.split("<br>")[0]);
  xaxis.tickfont = yaxis.tickfont = { size: 10 };
  source.textContent = JSON.stringify(figure);
}

for (const chart of document.querySelectorAll(".chart")) if (chart.clientWidth < NARROW_GRAPH) fitGraph(chart);
document.querySelectorAll(".picker").forEach(suggestNames);

document.getElementById("query").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
