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

const holds = (frame, box) =>
  box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;

// Where else a label can go, as a shift from its place above a dot of the given radius.
const PLACES = {
  "top center": () => [0, 0],
  "bottom center": (box, radius) => [0, box.height + 2 * radius + 2],
  "middle right": (box, radius) => [box.width / 2 + radius + 4, box.height / 2 + radius + 1],
  "middle left": (box, radius) => [-box.width / 2 - radius - 4, box.height / 2 + radius + 1],
};

// Labels come most important first. Keep those that fit, as measured on this screen at this zoom.
async function placeLabels(plot, trace, labels) {
  await Plotly.restyle(plot, { text: [labels], textposition: "top center" }, trace);
  const frame = plot.getBoundingClientRect();
  // Every country's name is wanted, but too many people's would hide the network.
  const [room, gap] = plot.layout.geo ? [Infinity, 1] : [(frame.width * frame.height) / PIXELS_PER_LABEL, 12];
  let index = -1;
  const candidates = [...plot.querySelectorAll("text[data-unformatted]:not(.legendtext)")].map((label) => {
    index = labels.indexOf(label.dataset.unformatted, index + 1);
    const box = label.getBoundingClientRect();
    const radius = plot.data[trace].marker.size[index] / 2;
    const dot = new DOMRect(box.x + box.width / 2 - radius, box.bottom + 1, 2 * radius, 2 * radius);
    return { index, box, radius, dot };
  });
  const taken = [];
  const text = labels.map(() => "");
  const textposition = labels.map(() => "top center");
  for (const { index, box, radius, dot } of candidates) {
    if (taken.length >= room) break;
    const free = Object.entries(PLACES)
      .map(([place, shift]) => {
        const [x, y] = shift(box, radius);
        const spot = new DOMRect(box.x + x, box.y + y, box.width, box.height);
        const hidden = candidates.filter((other) => other.dot !== dot && crowds(spot, other.dot, -1));
        return { place, spot, cost: hidden.reduce((sum, other) => sum + other.radius, 0) };
      })
      .filter(({ spot }) => holds(frame, spot) && !taken.some((other) => crowds(spot, other, gap)));
    const [best] = free.sort((a, b) => a.cost - b.cost);
    // A name lying across other dots would be read as theirs.
    if (!best || best.cost > 2.5 * radius) continue;
    taken.push(best.spot);
    [text[index], textposition[index]] = [labels[index], best.place];
  }
  await Plotly.restyle(plot, { text: [text], textposition: [textposition] }, trace);
}

// On a phone, long names beside bars would leave no room for the bars.
function wrapNames(axis, width) {
  const letters = Math.floor((0.5 * width) / PIXELS_PER_LETTER);
  const names = axis?.ticktext ?? [];
  if (names.some((name) => name.includes("<br>")) || !names.some((name) => name.length > letters)) return;
  const inTwo = (name) => name.replace(new RegExp(`^(.{1,${letters}}) `), "$1<br>");
  axis.ticktext = axis.ticktext.map((name) =>
    name.includes(" + ") ? name.replace(/ (?=\+ )/, "<br>") : name.length > letters + 4 ? inTwo(name) : name,
  );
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
    await placeLabels(plot, trace, labels);
    plot.on("plotly_relayout", () => placeLabels(plot, trace, labels));
  }
  plot.on("plotly_click", ({ points }) => points[0].customdata && location.assign(points[0].customdata));
  for (const button of chart.querySelectorAll("[data-format]")) {
    button.onclick = () => download(chart, plot, button.dataset.format);
  }
  chart.dataset.drawn = "";
}

document.fonts.ready.then(() => document.querySelectorAll(".chart").forEach(draw));
