"use strict";
// The demonstration's pictures. They draw the bags, votes and regions that the solver produced.
const run = JSON.parse(document.getElementById("run").textContent);
const plot = document.getElementById("plot");
const canvas = plot.querySelector("canvas");
const rows = [...plot.querySelectorAll(".row")];
const CLASS_COLOURS = [[47, 124, 226], [235, 130, 30]];
const UNANIMOUS_OPACITY = 80;

// The map of the trees' vote: paler where they disagree, with a line where the majority changes.
function drawVote(trees) {
  const { width, height } = canvas;
  const ayes = new Uint8Array(width * height);
  const tieBreak = new Uint8Array(width * height); // the first tree's vote, as in the solver
  for (const [tally, voters] of [[ayes, trees], [tieBreak, trees.slice(0, 1)]]) {
    for (const [left, top, across, down] of voters.flat()) {
      for (let y = top; y < top + down; y++) for (let x = left; x < left + across; x++) tally[y * width + x]++;
    }
  }
  const winner = (cell) => Number(2 * ayes[cell] + tieBreak[cell] > trees.length);
  const image = new ImageData(width, height);
  let boundary = "";
  ayes.forEach((count, cell) => {
    const margin = trees.length && Math.abs((2 * count) / trees.length - 1);
    const [x, y] = [cell % width, Math.floor(cell / width)];
    image.data.set([...CLASS_COLOURS[winner(cell)], UNANIMOUS_OPACITY * margin], 4 * cell);
    if (x && winner(cell) !== winner(cell - 1)) boundary += `M${x} ${y}v1`;
    if (y && winner(cell) !== winner(cell - width)) boundary += `M${x} ${y}h1`;
  });
  canvas.getContext("2d").putImageData(image, 0, 0);
  document.getElementById("boundary").setAttribute("d", boundary);
}

function copiesIn(bag) {
  const copies = rows.map(() => 0);
  for (const row of bag) copies[row]++;
  return copies;
}

function drawPlot({ trees = [], copies = rows.map(() => 1), isLit = () => false }) {
  drawVote(trees);
  rows.forEach((row, i) => {
    row.style.setProperty("--size", Math.sqrt(copies[i] || 1));
    row.classList.toggle("absent", !copies[i]);
    row.classList.toggle("lit", isLit(i));
  });
}

function drawBag(section, copies, isLit) {
  drawPlot({ copies, isLit });
  section.querySelectorAll(".tiles i").forEach((tile, i) => {
    tile.textContent = copies[i] || "";
    tile.className = copies[i] ? rows[i].classList[1] : "";
    tile.classList.toggle("lit", isLit(i));
  });
}

function drawChart(section, lines, upTo, level) {
  section.querySelectorAll(".series").forEach((series, i) => {
    const [whole, soFar, marker] = series.children;
    whole.setAttribute("points", lines[i].join(" "));
    soFar.setAttribute("points", lines[i].slice(0, upTo + 1).join(" "));
    marker.setAttribute("transform", `translate(${lines[i][upTo]})`);
  });
  section.querySelector("line.level")?.setAttribute("transform", `translate(0 ${level})`);
}

// By step: each takes the step's section, its chart, and the position of each control.
const pictures = {
  data: () => drawPlot({}),
  draws(section, _, draw) {
    drawBag(section, copiesIn(run.bags[0].slice(0, draw + 1)), (row) => row === run.bags[0][draw]);
  },
  left_out(section, _, bag) {
    const copies = copiesIn(run.bags[bag]);
    drawBag(section, copies, (row) => !copies[row]);
  },
  limit: (section, chart, size) => drawChart(section, chart.lines, size, chart.levels[0]),
  tree: (_, __, bag) => drawPlot({ trees: [run.regions[0][bag]], copies: copiesIn(run.bags[bag]) }),
  vote: (_, __, size) => drawPlot({ trees: run.regions[0].slice(0, run.sizes[size]) }),
  one_row(section, _, chosen) {
    const isVoter = (tree) => !run.bags[tree].includes(chosen);
    drawPlot({ trees: run.regions[0].filter((_, tree) => isVoter(tree)), isLit: (row) => row === chosen });
    section.querySelectorAll(".tiles i").forEach((tile, tree) => {
      tile.className = isVoter(tree) ? `ballot class-${run.votes[tree][chosen]}` : "";
    });
  },
  errors: (section, chart, size) => drawChart(section, chart.lines, size),
  variance: (section, chart, rho, models) => drawChart(section, [chart.lines[rho]], models, chart.levels[rho]),
  forest: (_, __, method) => drawPlot({ trees: run.regions[method] }),
};
