// Suggestions as one types in a box that has data-suggest, the address of the search endpoint.
// In the topic box a choice becomes the topic; in any other it opens its page.
(() => {
  const PAUSE = 150;
  const SHORTEST = 2;

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function suggestIn(box) {
    const isTopic = box.name === "about";
    const list = element("ul", { className: "suggestions", id: `${box.name}-suggestions`, role: "listbox", ariaLabel: "Suggestions", hidden: true });
    (box.closest("label") ?? box).after(list);
    Object.assign(box, { role: "combobox", autocomplete: "off", ariaAutoComplete: "list", ariaExpanded: "false" });
    box.setAttribute("aria-controls", list.id);
    let hits = [], active = -1, timer, request;

    function highlight(place) {
      active = place;
      [...list.children].forEach((option, at) => (option.ariaSelected = at === place));
      box.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
      list.children[place]?.scrollIntoView({ block: "nearest" });
    }

    function show(found) {
      hits = found;
      list.replaceChildren(...hits.map((hit, place) => element(
        "li", { id: `${list.id}-${place}`, role: "option", onclick: () => choose(hit) },
        element("span", {}, hit.name), element("small", {}, `${hit.kind} · ${hit.note}`),
      )));
      list.hidden = !hits.length;
      box.ariaExpanded = !list.hidden;
      highlight(-1);
    }

    function close() {
      clearTimeout(timer);
      request?.abort();
      show([]);
    }

    function choose(hit) {
      close();
      if (isTopic) {
        box.value = hit.about;
        return box.form.requestSubmit();
      }
      const page = new URL(hit.page), group = box.form.elements.group?.value;
      if (group) page.searchParams.set("group", group);
      location.assign(page.pathname + page.search);
    }

    async function ask() {
      const address = new URL(box.dataset.suggest, location);
      const [, kind, text] = box.value.match(/^\s*(?:(keyword|venue):)?(.*)$/is);
      if (text.trim().length < SHORTEST) return close();
      if (kind) address.searchParams.set("kind", kind.toLowerCase());
      address.searchParams.set("q", text);
      request = new AbortController();
      try {
        const response = await fetch(address, { signal: request.signal });
        show(response.ok ? (await response.json()).results : []);
      } catch (error) {
        if (error.name !== "AbortError") show([]); // the box still works without suggestions
      }
    }

    box.addEventListener("input", () => {
      clearTimeout(timer);
      request?.abort();
      highlight(-1);
      if (isTopic && box.form.elements.topic) box.form.elements.topic.value = ""; // each topic has its own fields
      timer = setTimeout(ask, PAUSE);
    });
    box.addEventListener("blur", close);
    list.addEventListener("mousedown", (event) => event.preventDefault()); // which would blur the box
    box.addEventListener("keydown", (event) => {
      if (list.hidden || event.isComposing) return;
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const places = hits.length + 1; // the box itself is one
      if (step) highlight(((active + 1 + step + places) % places) - 1);
      else if (event.key === "Escape") close();
      else if (event.key === "Enter" && active >= 0) choose(hits[active]);
      else return;
      event.preventDefault();
    });
  }

  document.querySelectorAll("input[data-suggest]").forEach(suggestIn);
})();
