// Draws each .chart from the figure that the server put beside it.

const CONFIG = {
  displayModeBar: false,
  showTips: false,
  scrollZoom: false,
  responsive: true,
  topojsonURL: document.currentScript.dataset.outlines,
};
const PIXELS_PER_LABEL = 14000;
const PIXELS_PER_LETTER = 7;

const overlap = (a, b) =>
  a.left < b.right + 4 && b.left < a.right + 4 && a.top < b.bottom && b.top < a.bottom;

// Labels come most important first. Keep those that fit, as measured on this screen at this zoom.
async function thinLabels(plot, trace, labels) {
  await Plotly.restyle(plot, { text: [labels] }, trace);
  const frame = plot.getBoundingClientRect();
  const room = (frame.width * frame.height) / PIXELS_PER_LABEL;
  const boxes = [];
  const kept = labels.map(() => "");
  const drawn = [...plot.querySelectorAll(".textpoint text")];
  let place = -1;
  for (const label of drawn) {
    place = labels.indexOf(label.dataset.unformatted, place + 1);
    const box = label.getBoundingClientRect();
    const inside = box.left >= frame.left && box.right <= frame.right && box.top >= frame.top;
    if (inside && boxes.length < room && !boxes.some((other) => overlap(box, other))) {
      boxes.push(box);
      kept[place] = labels[place];
    }
  }
  await Plotly.restyle(plot, { text: [kept] }, trace);
}

// On a phone, long names beside bars would leave no room for the bars.
function wrapNames(axis, width) {
  const letters = Math.floor((0.5 * width) / PIXELS_PER_LETTER);
  if (!axis?.ticktext?.some((name) => name.length > letters)) return;
  axis.ticktext = axis.ticktext.map((name) => name.replace(/ (?=[+·] )/, "<br>"));
  axis.tickfont = { size: 11 };
}

async function draw(chart) {
  const plot = chart.querySelector(".plot");
  const { data, layout } = JSON.parse(chart.querySelector("script").textContent);
  wrapNames(layout.yaxis, plot.clientWidth);
  if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false; // a drag must scroll
  const trace = data.findIndex((each) => each.meta === "labels");
  const labels = data[trace]?.text;
  await Plotly.newPlot(plot, data, layout, CONFIG);
  if (labels) {
    await thinLabels(plot, trace, labels);
    plot.on("plotly_relayout", () => thinLabels(plot, trace, labels));
  }
  plot.on("plotly_click", ({ points }) => points[0].customdata && location.assign(points[0].customdata));
  for (const button of chart.querySelectorAll("[data-format]")) {
    const { format } = button.dataset;
    const size = { width: plot.clientWidth, height: plot.clientHeight, scale: format === "png" ? 2 : 1 };
    button.onclick = () => Plotly.downloadImage(plot, { format, filename: chart.id, ...size });
  }
  chart.dataset.drawn = "";
}

document.fonts.ready.then(() => document.querySelectorAll(".chart").forEach(draw));
