// What fingers do: quick typing, double taps, swipes and a phone's keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PHONE, device, touch } from "./device.js";
import { letterKey } from "./screen.js";
import { serve, until } from "./server.js";

const isTyping = (page) => page.evaluate(() => document.activeElement.id === "keys");

async function playing(t, kind, game, mode) {
  const phone = await device(t, kind);
  await phone.enter((await serve(t, "--open")).url, "Ana");
  await phone.open(game, mode);
  return phone;
}

test("a phone's screen fills its page in readable text, and a tablet's cells are no smaller", async (t) => {
  const { page, screen, enter, see } = await device(t, PHONE);
  await enter((await serve(t, "--open")).url, "Ana");
  for (const [width, height] of [[360, 640], [640, 360], [390, 664], [664, 390], [768, 1024], [1024, 768], [1366, 1024]]) {
    await page.setViewportSize({ width, height });
    const fills = async () => {
      const [canvas, stage] = await Promise.all(["#screen", "#stage"].map((id) => page.locator(id).boundingBox()));
      const isSettled = stage.width <= width && stage.height <= height && screen.rows[0]?.length < 60 === height > width;
      return isSettled && canvas.width > 0.94 * stage.width && canvas.height > 0.9 * stage.height && canvas.width / screen.rows[0].length >= 9;
    };
    await until(fills, () => `${width}x${height}\n${screen.text()}`);
    await see("Settings");
  }
});

test("Hangman takes a secret from the phone's keyboard, and quick guesses from its own keys", async (t) => {
  const { page, see, press, placeOf, tapAt, doubleTapAt, text, read } = await playing(t, touch(360, 640), "Hangman", "Versus");
  await see("Who is playing?");
  await press("start");
  await press("ready");
  await until(() => isTyping(page));
  // A keyboard that shrinks the window leaves the screen as it was.
  const before = await page.locator("#screen").boundingBox();
  await page.setViewportSize({ width: 360, height: 340 });
  await page.keyboard.insertText("horsez");
  await page.keyboard.press("Backspace");
  await see(/ \*{5} /);
  assert.equal((await page.locator("#screen").boundingBox()).width, before.width);
  await until(async () => (await placeOf("*****"))[1] < 280, () => "The field is out of sight.");
  await press("set the secret");
  await page.setViewportSize({ width: 360, height: 640 });
  await press("ready");

  const keys = [];
  for (const letter of "horse") keys.push(await placeOf(letterKey(letter)));
  assert.equal(await isTyping(page), false);
  for (const key of keys.slice(0, 4)) {
    await tapAt(key);
    await sleep(60);
  }
  await doubleTapAt(keys[4]);
  await read();
  assert.match(text(), /♥ ♥ ♥ ♥ ♥ ♥[^]*look\s+away/);
  assert.doesNotMatch(text(), /Ctrl|Enter|Esc|press/i);
});

test("a keyboard that covers the window, as Safari's does, hides neither the field nor its button", async (t) => {
  const { page, enter, tap, see, placeOf, placeOfButton } = await device(t, PHONE);
  await enter((await serve(t, "--open")).url, "Ana");
  await tap("Tools");
  await tap("Tip Calculator");
  await see("Who is at the table?");
  // Safari ignores a focus that comes outside a tap.
  await page.evaluate(() => document.activeElement.blur());
  await tap("Guests");
  assert.equal(await isTyping(page), true);
  await page.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 300 });
    visualViewport.dispatchEvent(new Event("resize"));
  });
  const [[, field], [, button]] = [await placeOf("Guests"), await placeOfButton("done")];
  assert.ok(field > 0 && field < button - 60 && button < 300, `The field is at ${field}, and the button at ${button}.`);
});

test("a double tap rolls once, the buttons stay put, and undo asks first", async (t) => {
  const { see, tap, press, placeOfButton, doubleTapAt, read, text } = await playing(t, PHONE, "Five Dice");
  const places = () => Promise.all(["hint", "leave", "help"].map(placeOfButton));
  const before = await places();
  await doubleTapAt(await placeOfButton("roll"));
  await see("Roll ● ● ○");
  assert.deepEqual(await places(), before);
  assert.match(text(), /Roll ● ● ○/);

  await doubleTapAt(await placeOfButton("undo"));
  await see("leaderboard");
  await tap(/No(?= )/);
  await read();
  assert.match(text(), /Roll ● ● ○/);
  assert.doesNotMatch(text(), /assisted/);
  await press("undo");
  await tap("Yes");
  await see("assisted");
});

test("a double tap on the next word guesses nothing and asks for no hint", async (t) => {
  const { page, see, placeOf, doubleTapAt, read, text, button } = await playing(t, PHONE, "Hangman", "List");
  const key = await placeOf(letterKey("q"));
  // A tablet's real keyboard types with no field in focus.
  for (const letter of "qzxjvkwfybgpmcudhlrtnsioae") {
    await read();
    if (!(await button("next word").isVisible())) await page.keyboard.press(letter);
  }
  await read();
  await doubleTapAt(key);
  await see("Word 2 of");
  await read();
  assert.match(text(), /♥ ♥ ♥ ♥ ♥ ♥/);
  assert.doesNotMatch(text(), /leaderboard|assisted|Q is in/);
});

test("a swipe scrolls and chooses nothing, and a row stays under the finger that tapped it", async (t) => {
  const { see, swipe, placeOf, tap, text, read } = await playing(t, touch(640, 360), "Gen-Z Life");
  const start = await placeOf("3 Part-time");
  for (let swipes = 0; swipes < 3; swipes += 1) await swipe(start, [0, -150]);
  await see("9 Skip");
  assert.match(text(), /first\.\.\./);
  const row = await placeOf("Binge");
  await tap("Binge");
  await read();
  assert.doesNotMatch(text(), /first\.\.\./);
  assert.deepEqual(await placeOf("Binge"), row);
});
