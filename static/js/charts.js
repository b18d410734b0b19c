// Draws each .chart from the figure that the server put beside it.

const CONFIG = {
  displayModeBar: false,
  showTips: false,
  scrollZoom: false,
  responsive: true,
  topojsonURL: document.currentScript.dataset.outlines,
};
const PIXELS_PER_LABEL = 19000;
const PIXELS_PER_LETTER = 7;
const WIDE_PLOT = 1000;

const crowds = (a, b, gap) =>
  a.left < b.right + gap && b.left < a.right + gap && a.top < b.bottom + gap && b.top < a.bottom + gap;

// Labels come most important first. Keep those that fit, as measured on this screen at this zoom.
async function thinLabels(plot, trace, labels) {
  await Plotly.restyle(plot, { text: [labels] }, trace);
  const frame = plot.getBoundingClientRect();
  // Every country's name is wanted, but too many people's would hide the network.
  const [room, gap] = plot.layout.geo ? [Infinity, 1] : [(frame.width * frame.height) / PIXELS_PER_LABEL, 14];
  const boxes = [];
  const kept = labels.map(() => "");
  const drawn = [...plot.querySelectorAll("text[data-unformatted]:not(.legendtext)")];
  let place = -1;
  for (const label of drawn) {
    place = labels.indexOf(label.dataset.unformatted, place + 1);
    const box = label.getBoundingClientRect();
    const inside = box.left >= frame.left && box.right <= frame.right && box.top >= frame.top;
    if (inside && boxes.length < room && !boxes.some((other) => crowds(box, other, gap))) {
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
  axis.ticktext = axis.ticktext.map((name) => name.replace(/ (?=\+ )/, "<br>"));
  axis.tickfont = { size: 11 };
}

// Plotly leaves blank what a map's frame does not cover, so grow the frame to the plot's shape.
function fillWithMap({ lataxis, lonaxis }, plot) {
  const degree = Math.PI / 180;
  const miller = (latitude) => (1.25 * Math.asinh(Math.tan(0.8 * latitude * degree))) / degree;
  const latitudeOf = (y) => Math.atan(Math.sinh((y * degree) / 1.25)) / 0.8 / degree;
  const around = ([low, high], span) => [(low + high - span) / 2, (low + high + span) / 2];
  const shape = plot.clientWidth / plot.clientHeight;
  const ys = lataxis.range.map(miller);
  const width = Math.max(lonaxis.range[1] - lonaxis.range[0], (ys[1] - ys[0]) * shape);
  lonaxis.range = width < 330 ? around(lonaxis.range, width) : [-170, 190];
  const height = Math.max(ys[1] - ys[0], (lonaxis.range[1] - lonaxis.range[0]) / shape);
  lataxis.range = around(ys, height).map((y) => Math.max(-85, Math.min(85, latitudeOf(y))));
}

// Dots are sized for a wide screen.
function shrinkDots(data, width) {
  const factor = Math.min(1, Math.sqrt(width / WIDE_PLOT));
  for (const { marker } of data) if (Array.isArray(marker?.size)) marker.size = marker.size.map((size) => size * factor);
}

// A downloaded chart travels alone, so it carries its title and its scope.
function download(chart, plot, format) {
  const text = chart.querySelector("figcaption span").innerHTML;
  const subtitle = { text: document.getElementById("scope-in-words").innerHTML };
  const title = { text, subtitle, x: 0.01, y: 0.96, yref: "container", yanchor: "top" };
  const layout = { ...plot.layout, title, margin: { ...plot.layout.margin, t: plot.layout.showlegend ? 130 : 90 } };
  const size = { width: Math.max(plot.clientWidth, 700), height: plot.clientHeight + 90, scale: format === "png" ? 2 : 1 };
  Plotly.downloadImage({ data: plot.data, layout, config: CONFIG }, { format, filename: chart.id, ...size });
}

async function draw(chart) {
  const plot = chart.querySelector(".plot");
  const { data, layout } = JSON.parse(chart.querySelector("script").textContent);
  wrapNames(layout.yaxis, plot.clientWidth);
  shrinkDots(data, plot.clientWidth);
  if (layout.geo) fillWithMap(layout.geo, plot);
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
    button.onclick = () => download(chart, plot, button.dataset.format);
  }
  chart.dataset.drawn = "";
}

document.fonts.ready.then(() => document.querySelectorAll(".chart").forEach(draw));
