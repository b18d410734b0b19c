// A choice in the scope bar applies at once. A keyboard passes through each option on the way
// to the one it wants, so there the button applies it.
let pointing = false;
addEventListener("pointerdown", () => (pointing = true));
addEventListener("keydown", () => (pointing = false));
addEventListener("change", ({ target }) => {
  if (pointing && target.matches("[data-applies] select")) target.form.requestSubmit();
});

// Links stay short, and so easy to share, without the values that were left empty.
addEventListener("formdata", ({ target, formData }) => {
  if (target.method !== "get") return;
  for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
});

addEventListener("click", (event) => {
  const { target } = event;
  document.querySelectorAll(".menu[open]").forEach((menu) => (menu.open = menu.contains(target)));
  const question = target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
