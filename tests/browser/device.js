// Chromium as a phone, a tablet or a laptop. Everything is tapped at the place where it is drawn.

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

import { PAUSE_MILLIS, Screen } from "./screen.js";
import { until } from "./server.js";

export const touch = (width, height) => ({ viewport: { width, height }, deviceScaleFactor: 3, hasTouch: true, isMobile: true });
export const PHONE = touch(390, 664);
export const LAPTOP = { viewport: { width: 1366, height: 768 } };

/** Any error on its page fails the test. */
export async function device(test, kind) {
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const page = await (await browser.newContext(kind)).newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.on("dialog", (dialog) => errors.push(new Error(`A dialog opened: ${dialog.message()}`)));
  test.after(async () => {
    await browser.close();
    if (errors.length > 0) throw errors[0];
  });
  const screen = new Screen();
  page.on("websocket", (socket) => {
    [screen.rows, screen.around] = [[], {}];
    socket.on("framereceived", ({ payload }) => {
      if (payload.toString().startsWith('{"size"')) screen.show(JSON.parse(payload));
    });
  });
  let [seenChange, waitedFrom] = [0, 0];
  const text = () => screen.text();
  const see = (wanted) => until(() => (typeof wanted === "string" ? text().includes(wanted) : wanted.exec(text())), text);
  /** Waits as a person does, who reads the screen before each tap. */
  const read = () => until(async () => {
    if (seenChange !== screen.changedAt) {
      // A frame is heard of here before the page has drawn it.
      seenChange = screen.changedAt;
      await page.evaluate(() => new Promise(requestAnimationFrame));
      waitedFrom = Date.now();
    }
    return seenChange === screen.changedAt && !screen.around.is_moving && Date.now() - waitedFrom > PAUSE_MILLIS;
  }, text);
  const tapAt = async (at) => {
    await (kind.hasTouch ? page.touchscreen.tap(...at) : page.mouse.click(...at));
    waitedFrom = Date.now();
  };
  const placeOf = async (wanted) => {
    await see(wanted);
    await read();
    return until(async () => screen.find(wanted, await page.locator("#screen").boundingBox()), text);
  };
  const button = (name) => page.getByRole("button", { name, exact: true });
  const placeOfButton = async (name) => {
    await button(name).waitFor();
    await read();
    const { x, y, width, height } = await button(name).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const press = async (name) => tapAt(await placeOfButton(name));
  const tap = async (wanted) => tapAt(await placeOf(wanted));
  /** Stops the page's clock meanwhile, so that a busy machine cannot make quick taps slow. */
  const inAnInstant = async (steps) => {
    await page.evaluate(() => {
      const now = performance.now();
      performance.now = () => now;
    });
    await steps();
    await page.evaluate(() => delete performance.now);
  };
  return {
    page, screen, text, see, read, button, press, placeOf, placeOfButton, tapAt, tap,
    inAnInstant,
    doubleTapAt: (at) => inAnInstant(async () => {
      await tapAt(at);
      await sleep(100);
      await tapAt(at);
    }),
    async swipe([x, y], [across, down]) {
      const session = await page.context().newCDPSession(page);
      const touchAt = (type, part) => session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + across * part, y: y + down * part }] });
      await touchAt("touchStart", 0);
      for (let step = 1; step <= 8; step += 1) await touchAt("touchMove", step / 8);
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    },
    /** Starts a game, from the title. */
    async open(game, mode) {
      await tap("Play");
      await tap(game);
      if (mode) await tap(mode);
      await press("start");
    },
    async enter(url, name) {
      await page.goto(url);
      await page.getByLabel("What is your name?").fill(name);
      await press("Go");
    },
  };
}
