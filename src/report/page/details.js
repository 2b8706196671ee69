// Shows the details of one case. All data from a run is inserted as text, never as markup.
"use strict";
/* global getElement */
/* exported showDetails, copyText */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(string | Node)} children
 */
function createElement(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @param {number | null | undefined} value */
function formatNumber(value) {
  return typeof value === "number" ? String(Number(value.toPrecision(3))) : "∞";
}

/** @param {CaseResult} result */
function getMetricRows({ flip, measures, box, rmse, psnr, tolerance }) {
  if (!measures) return [];
  if (!box) return [["Pixels", "identical"]];
  return [
    [flip.hdr ? "Mean HDR-FLIP" : "Mean FLIP", formatNumber(flip.mean)],
    ["Max FLIP", formatNumber(flip.max)],
    ["Pixels", measures.differing_pixels.toLocaleString("en")],
    ["Bounds", `${box.width}×${box.height} at (${box.x}, ${box.y})`],
    ["Max difference", formatNumber(measures.max_difference)],
    ["RMSE", formatNumber(rmse)],
    ["PSNR", `${formatNumber(psnr)} dB`],
    ["Tolerance", tolerance],
  ];
}

/**
 * Lets a line break only after the separators of a key path or a file path.
 * @param {string} text
 */
function addBreakOpportunities(text) {
  return text.split(/(?<=[./,])(?=\D)/).flatMap((part) => [part, createElement("wbr")]);
}

/**
 * An asset's value is a list of file names with their hashes. Returns the names whose hash differs.
 * @param {InputChange} change
 */
function findEditedFiles({ before, after }) {
  const parse = (/** @type {string} */ value) => [...value.matchAll(/(?:^|, )(.+?) ([0-9a-f]{16})(?=, |$)/g)];
  const [oldFiles, newFiles] = [parse(before), parse(after)];
  if (oldFiles.length !== newFiles.length || oldFiles.some(([, name], index) => name !== newFiles[index][1])) return [];
  return oldFiles.filter(([, , hash], index) => hash !== newFiles[index][2]).map(([, name]) => name);
}

/** @param {InputChange} change */
function createChangeRow(change) {
  const editedFiles = findEditedFiles(change);
  const value = editedFiles.length > 0
    ? [createElement("ins", ...addBreakOpportunities(editedFiles.join(", "))), " was edited"]
    : [createElement("del", change.before || "(none)"), " → ", createElement("ins", change.after || "(none)")];
  return createElement("div", createElement("dt", ...addBreakOpportunities(change.path)), createElement("dd", ...value));
}

/** @param {CaseResult} result */
function showDetails(result) {
  const status = getElement("status", HTMLElement);
  status.textContent = result.status;
  status.closest("main")?.setAttribute("class", result.status);
  getElement("name", HTMLElement).textContent = result.name;

  const changes = getElement("changes", HTMLElement);
  // An edited file comes first, because it may be the cause of the other changes.
  const sortedChanges = result.changes.toSorted((a, b) => findEditedFiles(b).length - findEditedFiles(a).length);
  changes.replaceChildren(...sortedChanges.map(createChangeRow));
  changes.parentElement?.toggleAttribute("hidden", result.changes.length === 0 && !result.cause);
  getElement("cause", HTMLElement).textContent = result.cause ?? "";

  const lines = [...result.messages, ...result.warnings.map((warning) => `Warning: ${warning}`)];
  getElement("messages", HTMLElement).replaceChildren(...lines.map((line) => createElement("li", line)));
  const skipped = (result.skipped ?? []).map(({ object, reason }) => `Skipped ${object}: ${reason}`);
  getElement("notes", HTMLElement).replaceChildren(...[...(result.notes ?? []), ...skipped].map((line) => createElement("li", line)));
  getElement("metrics", HTMLElement).replaceChildren(...getMetricRows(result).map(([name, value]) => createElement("div", createElement("dt", name), createElement("dd", value))));
  getElement("metrics", HTMLElement).parentElement?.toggleAttribute("hidden", !result.measures);
  getElement("approval", HTMLElement).hidden = !result.approve;
  getElement("command", HTMLElement).textContent = result.approve ?? "";
}

/**
 * @param {string | undefined} text
 * @param {HTMLButtonElement} button Briefly shows a confirmation.
 */
async function copyText(text, button) {
  if (!text) return;
  button.dataset.label ??= button.textContent ?? "";
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    // The Clipboard API is unavailable over plain HTTP.
    prompt("Copy the command:", text);
  }
  setTimeout(() => (button.textContent = button.dataset.label ?? ""), 1200);
}
