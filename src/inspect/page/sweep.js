"use strict";

/**
 * @typedef {{name: string, labels: string[], options: string[]}} Axis
 * @typedef {{sheet: string, width: number, height: number, corners: [number, number][], axes: Axis[]}} Sweep
 */

/** @param {string} id */
const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Sweep} */
const sweep = JSON.parse(getElement("data").textContent ?? "");
const view = /** @type {HTMLCanvasElement} */ (getElement("view"));
const sheet = new Image();

const controls = sweep.axes.map((axis) => {
  const slider = Object.assign(document.createElement("input"), { type: "range", max: axis.labels.length - 1, value: 0 });
  const value = document.createElement("output");
  const row = getElement("sliders").appendChild(document.createElement("label"));
  row.append(axis.name, value, slider);
  slider.ariaLabel = axis.name;
  slider.addEventListener("input", showCell);
  return { axis, slider, value };
});

function showCell() {
  const cell = controls.reduceRight((sum, { axis, slider }) => sum * axis.labels.length + slider.valueAsNumber, 0);
  const [x, y] = sweep.corners[cell];
  view.getContext("2d")?.drawImage(sheet, -x, -y);
  for (const { axis, slider, value } of controls) value.textContent = axis.labels[slider.valueAsNumber];
  getElement("options").textContent = controls.map(({ axis, slider }) => axis.options[slider.valueAsNumber]).join(" ");
}

view.width = sweep.width;
view.height = sweep.height;
getElement("sheet").setAttribute("href", sweep.sheet);
sheet.addEventListener("load", showCell);
sheet.src = sweep.sheet;
