// Browser tests of the HTML pages: opens each from disk in headless Chromium, and simulates user input.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { SQUALL = "", SCREENSHOTS = "" } = process.env;
const stormScene = fileURLToPath(new URL("../../scenes/storm.json", import.meta.url));
const markup = '<img src=x onerror="window.broken=1"></script><!--';
const directory = mkdtempSync(join(tmpdir(), "squall-page-"));

/** @type {import("playwright-core").Browser} */
let browser;
/**
 * The tests share one tab, because starting its process costs more than most of them do.
 * @type {import("playwright-core").Page}
 */
let sharedPage;

/** @param {string[]} args */
function runSquall(...args) {
  const { status, stderr } = spawnSync(SQUALL, args, { cwd: directory, encoding: "utf8" });
  return { status, stderr };
}

/** @param {string} file A path relative to the tests' directory. */
function getFileUrl(file) {
  return pathToFileURL(join(directory, file)).href;
}

/**
 * Approves the cases in `approved`, tests those in `tested`, of which some must fail, and returns the report's URL.
 * @param {string} name
 * @param {object | (() => object)} approved
 * @param {object | (() => object)} tested
 */
function createReport(name, approved, tested) {
  writeFileSync(join(directory, "plain.json"), "{}");
  const suite = `${name}.json`;
  for (const [cases, command] of [[approved, ["approve", suite]], [tested, ["test", suite, "--report", name]]]) {
    writeFileSync(join(directory, suite), JSON.stringify({ golden: `${name}-images`, cases: typeof cases === "function" ? cases() : cases }));
    const { status, stderr } = runSquall(...command);
    assert.equal(status !== 0, command[0] === "test", stderr);
  }
  return getFileUrl(`${name}/index.html`);
}

/**
 * Opens `url` offline and runs `callback`. Asserts that there is no script error and no failed request.
 * @param {string} url
 * @param {(page: import("playwright-core").Page) => Promise<void>} callback
 */
async function withPage(url, callback, { readySelector = "#image[data-shown]", viewport = { width: 1100, height: 700 }, failedRequest = /^$/ } = {}) {
  /** @type {string[]} */
  const errors = [];
  sharedPage.removeAllListeners("pageerror").on("pageerror", (error) => errors.push(error.message));
  sharedPage.removeAllListeners("requestfailed").on("requestfailed", (request) => errors.push(request.url()));
  await sharedPage.setViewportSize(viewport);
  // A new query loads the document again, where a change of the fragment alone would not.
  await sharedPage.goto(Object.assign(new URL(url), { search: crypto.randomUUID() }).href);
  await sharedPage.waitForFunction((selector) => document.querySelector(selector), readySelector);
  await callback(sharedPage);
  assert.deepEqual(errors.filter((error) => !failedRequest.test(error)), []);
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
async function selectCase(page, name, rowTitle = name) {
  await page.getByTitle(rowTitle, { exact: true }).click();
  await page.waitForFunction((expected) => document.getElementById("image")?.dataset.shown === expected, name);
}

/**
 * Returns the RGB color displayed at `xFraction` of the canvas width and half its height.
 * @param {import("playwright-core").Page} page
 */
function getDisplayedColor(page, xFraction = 0.5) {
  return page.$eval("canvas", (canvas, x) => [...canvas.getContext("2d").getImageData(canvas.width * x, canvas.height / 2, 1, 1).data.slice(0, 3)], xFraction);
}

/**
 * Writes a screenshot to the directory SCREENSHOTS, if that is set.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
async function saveScreenshot(page, name, fullPage = false) {
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage });
}

/** @param {import("playwright-core").Page} page */
function isWithinViewportWidth(page) {
  return page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth");
}

const phoneViewport = { width: 390, height: 800 };

/** @param {string | number[]} color */
const makeSkyCase = (color, extraKeys = {}) => ({ scene: "plain.json", set: { "sky.color": color }, ...extraKeys });
const hdr = { format: "exr", size: [64, 36] };
const film = { scene: stormScene, frames: "150:153", size: [160, 90] };
const failingReportUrl = createReport(
  "failing",
  { same: makeSkyCase("#204060"), flat: makeSkyCase("#204060"), hdr: makeSkyCase([0.5, 0.5, 0.5], hdr), film, [markup]: makeSkyCase("#000000"), resized: makeSkyCase("#406080"), old: makeSkyCase("#000000") },
  {
    same: makeSkyCase("#204060"),
    flat: makeSkyCase("#a04060"),
    hdr: makeSkyCase([0.2, 0.2, 0.2], hdr),
    film: { ...film, set: { "layers.rain._Threshold": 0.5 } },
    [markup]: makeSkyCase("#ffffff"),
    resized: makeSkyCase("#406080", { size: [100, 100] }),
    new: makeSkyCase("#80c040"),
    broken: { scene: "gone.json" },
  },
);

before(async () => {
  browser = await chromium.launch({
    executablePath: execSync("command -v chromium-headless-shell || command -v chromium || command -v chromium-browser", { encoding: "utf8" }).trim(),
    chromiumSandbox: process.getuid() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
  sharedPage = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], offline: true });
});

after(async () => {
  await browser.close();
  rmSync(directory, { recursive: true });
});

test("sorts failures first, navigates with arrow keys and filters cases", () =>
  withPage(failingReportUrl, async (page) => {
    assert.equal(await page.textContent("#summary"), "1 passed, 8 failed, 1 missing, 1 could not run");
    const statuses = await page.$$eval("#cases button", (buttons) => buttons.map((button) => button.className));
    assert.deepEqual([...new Set(statuses)], ["error", "fail", "missing", "pass"]);
    assert.match(await page.textContent("#messages"), /gone\.json: cannot read/);
    await page.keyboard.press("ArrowDown");
    assert.equal(await page.textContent("#name"), markup);
    await page.keyboard.type("/_threshold");
    assert.equal(await page.locator("#cases li:visible").count(), 1);
    assert.equal(await page.textContent("#changes"), "layers.rain._Threshold0.65 → 0.5");
    assert.ok(await page.isHidden("#no-match"));
    await page.keyboard.type("zzz");
    assert.ok(await page.isVisible("#no-match"));
  }));

test("swap, wipe and heat map views and the readout show the expected pixels", () =>
  withPage(failingReportUrl, async (page) => {
    await selectCase(page, "flat");
    assert.deepEqual(await getDisplayedColor(page), [0xa0, 0x40, 0x60]);
    await page.keyboard.press("Space");
    assert.deepEqual(await getDisplayedColor(page), [0x20, 0x40, 0x60]);
    await page.keyboard.press("2");
    assert.deepEqual([(await getDisplayedColor(page, 0.4))[0], (await getDisplayedColor(page, 0.6))[0]], [0x20, 0xa0]);
    await page.keyboard.type("....");
    assert.equal((await getDisplayedColor(page, 0.6))[0], 0x20);
    await page.keyboard.press("3");
    assert.ok((await getDisplayedColor(page))[0] > 240);
    await page.hover("canvas");
    assert.match(await page.textContent("#readout"), /reference 32, 64, 96 +test 160, 64, 96/);
  }));

test("shows the exposure slider only for EXR images", () =>
  withPage(failingReportUrl, async (page) => {
    await selectCase(page, "flat");
    assert.ok(await page.isHidden("#exposure"));
    await selectCase(page, "hdr");
    assert.equal((await getDisplayedColor(page))[0], 51);
    await page.keyboard.type("]]");
    assert.equal((await getDisplayedColor(page))[0], 102);
    await page.hover("canvas");
    assert.match(await page.textContent("#readout"), /test 0\.0331048, /);
  }));

test("plays and steps through a sequence", () =>
  withPage(failingReportUrl, async (page) => {
    await selectCase(page, "film/frame=150", "film/frame=*");
    assert.equal(await page.textContent("#sequence-command"), "squall approve failing.json 'film/frame=*'");
    await page.keyboard.press("2");
    await saveScreenshot(page, "wipe");
    await page.keyboard.press("3");
    await saveScreenshot(page, "heat");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.textContent("#frame-number"), "4 of 4");
    await page.click("#play");
    // waitForFunction polls on every animation frame. A selector polls more slowly, and can miss this frame on every
    // loop.
    await page.waitForFunction(() => document.getElementById("image")?.dataset.shown === "film/frame=152");
    await page.click("#play");
    await page.keyboard.type("2++++++");
    await saveScreenshot(page, "zoom");
  }));

test("escapes markup in a case name and copies the approve command", () =>
  withPage(failingReportUrl, async (page) => {
    await selectCase(page, markup);
    assert.equal(await page.textContent("#name"), markup);
    assert.equal(await page.evaluate("window.broken"), undefined);
    await page.keyboard.press("c");
    await page.getByText("Copied").waitFor();
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), `squall approve failing.json '${markup}'`);
    await saveScreenshot(page, "markup");
  }));

test("a sequence plays at its own frame rate", () =>
  withPage(`${failingReportUrl}#case=film%2Fframe%3D151`, async (page) => {
    assert.equal(await page.textContent("#frame-number"), "2 of 4");
    await page.evaluate("window.setTimeout = (_, milliseconds) => { window.delay = milliseconds; }");
    await page.click("#play");
    assert.equal(Math.round(await page.evaluate("window.delay")), 33);
  }));

test("Space swaps after a slider and activates a focused button, and Shift with an arrow pans", () =>
  withPage(failingReportUrl, async (page) => {
    await selectCase(page, "hdr");
    assert.match(page.url(), /#case=hdr$/);
    await page.focus("#exposure");
    await page.keyboard.press("Space");
    assert.equal(await page.textContent("#left-label"), "Reference");
    await page.focus("[data-view=heat]");
    await page.keyboard.press("Space");
    assert.equal(await page.textContent("#left-label"), "FLIP error");
    for (let step = 0; step < 10; step++) await page.keyboard.press("Shift+ArrowRight");
    assert.deepEqual(await getDisplayedColor(page), [0, 0, 0]);
  }));

for (const [width, height] of [[683, 650], [375, 553], [667, 331]]) {
  test(`at ${width}x${height}, lists several cases and scrolls over the image`, () =>
    withPage(failingReportUrl, async (page) => {
      assert.ok((await page.locator("#cases").boundingBox()).height >= 4 * 58);
      await selectCase(page, "flat");
      assert.ok(await isWithinViewportWidth(page));
      await page.hover("canvas");
      const scrollY = await page.evaluate("scrollY");
      await page.mouse.wheel(0, -50);
      await page.waitForFunction(`scrollY < ${scrollY}`);
      await saveScreenshot(page, `${width}x${height}`, true);
    }, { viewport: { width, height } }));
}

test("at 960x950, shows the failure, every change, and the name of an edited file", () => {
  const globals = Array.from({ length: 16 }, (_, index) => `_LongNameOfAGlobal${index}`);
  const makeCases = (/** @type {number} */ value) => {
    writeFileSync(join(directory, "Water.shader"), `Shader "W" { SubShader { Pass { CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
      float ${globals.join()};
      float4 frag() : SV_Target { return ${value} * (${globals.join("+")}) / 16; } ENDCG } } }`);
    return { water: { scene: "Water.shader", size: [32, 18], set: Object.fromEntries(globals.map((name) => [`globals.${name}`, value])) } };
  };
  return withPage(createReport("edited", () => makeCases(0.2), () => makeCases(0.7)), async (page) => {
    assert.match(await page.textContent("#changes div"), /Water\.shader was edited/);
    assert.equal(await page.locator("#changes div").count(), 17);
    assert.ok(await page.$eval("#details", (details) => details.scrollHeight === details.clientHeight));
    const messages = await page.locator("#messages").boundingBox();
    assert.ok(messages.y + messages.height < 950);
    await saveScreenshot(page, "changes");
  }, { viewport: { width: 960, height: 950 } });
});

test("says when the image directory is missing", () => {
  cpSync(fileURLToPath(failingReportUrl), join(directory, "alone.html"));
  return withPage(`${getFileUrl("alone.html")}#case=flat`, async (page) => {
    assert.ok(await page.isVisible("#image-error"));
  }, { failedRequest: /squall-pictures/ });
});

test("with 500 cases, lists failures first and loads only the selected case", () => {
  const makeCases = (/** @type {number} */ tint) => ({
    a: { scene: "plain.json", size: [16, 9], matrix: { "camera.rotation": Array.from({ length: 497 }, (_, i) => [i / 5 - 50, 0, 0]) } },
    z: { scene: "plain.json", size: [16, 9], times: [0, 1, 2], set: { "sky.zenith": [tint, 0.5, 0.8] } },
  });
  return withPage(createReport("many", makeCases(0.2), makeCases(0.6)), async (page) => {
    assert.equal(await page.locator("#cases li").count(), 498);
    assert.equal(await page.textContent("#name"), "z/t=0");
    assert.equal(await page.evaluate("imageCache.size"), 1);
    await saveScreenshot(page, "many");
    await page.check("#hide-passed");
    assert.equal(await page.locator("#cases li:visible").count(), 1);
  });
});

test("at 390 pixels, sweep sliders select a cell and show its --set options", async () => {
  const axes = ["--vary", "weather.rain=0:1:3", "--vary", "layers.drops.preset=mobile,desktop"];
  assert.partialDeepStrictEqual(runSquall("sweep", stormScene, ...axes, "--size", "160x90", "-o", "a #1 <b>.png"), { status: 0 });
  await withPage(getFileUrl("a #1 <b>.html"), async (page) => {
    const first = await page.locator("canvas").screenshot();
    await page.locator("input").nth(0).fill("2");
    await page.locator("input").nth(1).fill("1");
    assert.equal(await page.locator("code").textContent(), `--set weather.rain=1 --set 'layers.drops.preset="desktop"'`);
    assert.notDeepEqual(await page.locator("canvas").screenshot(), first);
    await saveScreenshot(page, "sweep");
    assert.ok(await isWithinViewportWidth(page));
    const heights = await page.$$eval("output", (outputs) => outputs.map((output) => output.offsetHeight));
    assert.equal(heights[1], heights[0], "the second axis wraps");
  }, { readySelector: "output:not(:empty)", viewport: phoneViewport });
});

test("at 390 pixels, the lint page shows every column, and its overdraw scale matches the map", async () => {
  // The sky's clear color is no fragment, and each layer draws one at every pixel.
  const layers = Object.fromEntries(["a", "b", "ALayerWithAVeryLongNameAndNoPlaceToBreak"].map((name) => [name, { effect: "rain_sheet" }]));
  writeFileSync(join(directory, "layers.json"), JSON.stringify({ sky: { color: "#000000" }, fog: { mode: "exp" }, layers }));
  runSquall("lint", "layers.json", "--size", "64x36", "--report", "lint");
  const mapUrl = `data:image/png;base64,${readFileSync(join(directory, "lint/squall-overdraw/0.png"), "base64")}`;
  await withPage(getFileUrl("lint/index.html"), async (page) => {
    await saveScreenshot(page, "lint", true);
    assert.ok(await isWithinViewportWidth(page));
    assert.ok(await page.$eval(".costs", (costs) => costs.scrollWidth <= costs.clientWidth));
    assert.ok((await page.locator(".advice code").allTextContents()).includes("fog.mode"));
    assert.equal((await page.locator(".scale li").allTextContents()).join(), "0,1,2,3,4,5,6,7,8,9,10+");
    const mapColor = await page.evaluate(async (url) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0);
      return `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ")})`;
    }, mapUrl);
    assert.equal(await page.$eval(".scale li:nth-child(4)", (swatch) => swatch.style.borderColor), mapColor);
  }, { readySelector: "table", viewport: phoneViewport });
});

test("at 390 pixels, the caustics page defines its terms, has legends and shows every statistic", async () => {
  writeFileSync(join(directory, "pool.json"), JSON.stringify({
    image: { size: [32, 18] },
    materials: { tiles: { effect: "lit" }, light: { effect: "caustics" }, water: { effect: "water", waves: [{ amplitude: 0.012, wavelength: 0.9 }] } },
    objects: {
      water: { mesh: "plane", subdivisions: 1, material: "water" },
      tiles: { mesh: "plane", subdivisions: 1, material: ["tiles", "light"], position: [0, -1.5, 0] },
    },
  }));
  assert.partialDeepStrictEqual(runSquall("caustics", "compare", "pool.json", "--texels", "16", "--report", "caustics"), { status: 0 });
  await withPage(getFileUrl("caustics/index.html"), async (page) => {
    await saveScreenshot(page, "caustics", true);
    assert.ok(await isWithinViewportWidth(page));
    assert.deepEqual(await page.locator("dt").allTextContents(), ["Gain", "Reference", "Baseline"]);
    assert.doesNotMatch(await page.innerText("body"), /noise floor/i);
    assert.equal(await page.locator("#leak-legend span:visible").count(), 2);

    const getColors = (/** @type {Element[]} */ elements) => elements.map((element) => getComputedStyle(element).color);
    assert.deepEqual(await page.$$eval("#plot-legend span", getColors), await page.$$eval("figure:first-child polyline", getColors));

    // A tick's position on the black-to-white bar is the sRGB level that the images have for its gain.
    const ticks = await page.$$eval("#gain-scale span", (spans) => spans.map((span) => [Number(span.textContent), span.offsetLeft / span.parentElement.offsetWidth]));
    assert.equal(ticks.length, 5);
    for (const [gain, position] of ticks) {
      const level = Math.max(1.055 * (gain / (gain + 3)) ** (1 / 2.4) - 0.055, 0);
      assert.ok(Math.abs(position - level) < 0.005, `gain ${gain} is at ${position}, expected ${level}`);
    }
  }, { readySelector: "table", viewport: phoneViewport });
});
