const form = document.querySelector("form.sheet");
const { files, corpus } = form.elements;
const name = form.elements.namedItem("name");

function askForName() {
  name.parentElement.hidden = name.disabled = corpus.value !== "";
  name.required = !name.disabled;
}
corpus.addEventListener("change", askForName);
askForName();

files.addEventListener("change", () => {
  const most = Number(files.dataset.most);
  const tooMany = files.files.length > most;
  const size = [...files.files].reduce((sum, file) => sum + file.size, 0);
  const tooLarge = size > Number(files.dataset.largest) ? files.dataset.tooLarge : "";
  files.setCustomValidity(tooMany ? `Choose at most ${most} files, or put them in a zip.` : tooLarge);
});

form.addEventListener("submit", ({ submitter }) => {
  submitter.disabled = true;
  submitter.textContent = "Sending…";
});
