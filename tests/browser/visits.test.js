// Whole visits: getting in, rooms, classes and taking things away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import jsQR from "jsqr";
import { PNG } from "pngjs";

import { LAPTOP, PHONE, device, touch } from "./device.js";
import { serve, until } from "./server.js";

async function scan(page) {
  const { data, width, height } = PNG.sync.read(await page.screenshot());
  return jsQR(new Uint8ClampedArray(data), width, height, { inversionAttempts: "dontInvert" })?.data;
}

test("a phone scans a lobby, and plays a whole game by touch through a reload and a restart", async (t) => {
  const server = await serve(t);
  let ana = server.ssh("ana", "new dice");
  const [, link, room] = await ana.hear(/(http:\S+\/r\/(\S+)#\w+)\n/);
  const projector = await device(t, LAPTOP);
  await projector.enter(link.replace("#", "?watch#"), "Projector");
  await projector.see("1 player");
  const scanned = await until(() => scan(projector.page));
  assert.equal(scanned, link);
  await projector.page.close();

  const { page, see, tap, read, button, press, enter } = await device(t, PHONE);
  await enter(scanned, "Ben");
  for (let round = 1; round <= 13; round += 1) {
    await see("Waiting for Ana");
    if (round === 4) await page.reload();
    if (round === 8) {
      await server.kill();
      await page.getByText("Bringing you back").waitFor();
      await server.start();
      ana = server.ssh("ana", `join ${room}`);
    }
    if (round === 11) await page.setViewportSize({ width: 664, height: 390 });
    await ana.hear(new RegExp(`Round ${round} of 13. Ana[^]*Press Enter to roll`));
    assert.equal(await page.title(), "Recess");
    ana.child.stdin.write(`\nscore ${round}\n`);
    await until(async () => (await page.title()).includes("Your turn"));
    await press("roll");
    await see("Roll ● ● ○");
    await read();
    // A large straight is highlighted at once.
    if (!(await button("score").isVisible())) await tap(/\+(?!35)\d+/);
    await press("score");
  }
  await ana.hear(/Press Enter to leave/);
  assert.match(ana.said, /Ben: \d+ in all/);
});

test("a name stays text, on the canvas and in the live region", async (t) => {
  const server = await serve(t, "--open");
  const [, room] = await server.ssh("ana", "new dice --players 3").hear(/Room (\S+)\n/);
  const { page, see, enter } = await device(t, LAPTOP);
  await enter(`${server.url}/r/${room}`, "<img src=x onerror=alert(1)>");
  await see("<img src");
  await page.getByRole("link", { name: "Plain text" }).click();
  await page.getByLabel("Your answer").fill("/room");
  await page.keyboard.press("Enter");
  await page.getByRole("log").getByText("<img src").first().waitFor();
  assert.equal(await page.locator("#log img").count(), 0);
});

test("a share card is copied, and whoever opened a race downloads its results", async (t) => {
  const server = await serve(t, "--open");
  const { page, see, tap, press, enter } = await device(t, LAPTOP);
  await page.context().grantPermissions(["clipboard-read"]);
  await enter(server.url, "Miss");
  await tap("Today");
  await press("share");
  await until(async () => (await page.evaluate(() => navigator.clipboard.readText())).includes("Recess"));
  await press("back");

  await tap("Together");
  for (const name of ["choose", "open a room"]) await press(name);
  await page.keyboard.press("ArrowLeft");
  for (const name of ["open it", "start now"]) await press(name);
  await see("Round 1 of 13");
  for (const name of ["room", "room menu", "choose"]) await press(name);
  await see("for everyone?");
  await page.keyboard.press("y");
  const download = page.waitForEvent("download");
  await press("export");
  assert.match(readFileSync(await (await download).path(), "utf8"), /^\ufeff.*\n.*Miss/);
});

test("a guest takes a bill away", async (t) => {
  const server = await serve(t, "--open");
  const { page, see, tap, press, enter } = await device(t, LAPTOP);
  await enter(server.url, "Ana");
  await tap("Tools");
  await see("Tip Calculator");
  for (const name of ["choose", "sample table"]) await press(name);
  const download = page.waitForEvent("download");
  await press("more");
  await tap("save bill");
  assert.match(readFileSync(await (await download).path(), "utf8"), /Table 1.*Chloe.*Big Spender/s);
});

test("two children share a tablet, and one moves to a phone by her code", async (t) => {
  const server = await serve(t, "--open");
  const tablet = await device(t, LAPTOP);
  const type = async (on, question, text) => {
    await on.page.getByLabel(question).fill(text);
    await on.press("Go");
  };
  await tablet.enter(server.url, "Ana");
  await tablet.see("Hello, Ana");
  await tablet.page.reload();
  await tablet.tap("Me");
  await tablet.tap("Code and sign out");
  const [code] = await until(() => /\w{3}-\w{3}-\w{3}/.exec(tablet.text()));
  await tablet.press("choose");
  await tablet.press("Someone else");
  await type(tablet, "What is your name?", "Ben");
  await tablet.see("Hello, Ben");

  const phone = await device(t, PHONE);
  await phone.enter(server.url, "ana");
  await type(phone, "Then type your code", code);
  await phone.see("Hello, Ana");

  await tablet.page.goto("about:blank");
  await tablet.page.goto(server.url);
  await tablet.press("Forget someone");
  await tablet.press("Forget Ana");
  await tablet.press("Carry on as Ben");
  await tablet.see("Hello, Ben");
  await tablet.page.goto(`${server.url}/me#${code}`);
  await tablet.see("Hello, Ana");
  assert.equal(tablet.page.url(), `${server.url}/`);
});

test("an onlooker who changes to plain text, and then reloads, is still an onlooker there", async (t) => {
  const server = await serve(t, "--open");
  const ana = server.ssh("ana", "new dice");
  const [, room] = await ana.hear(/Room (\S+)\n/);
  const { page, see, enter } = await device(t, LAPTOP);
  await enter(`${server.url}/r/${room}?watch`, "Cy");
  await see("1 watching");
  await page.getByRole("link", { name: "Plain text" }).click();
  await page.getByRole("log").getByText("Waiting for 1 more player").waitFor();
  await page.reload();
  await page.getByRole("log").getByText("Waiting for 1 more player").waitFor();
  assert.equal(page.url(), `${server.url}/r/${room}?watch&plain`);
});

test("a class's tablet joins by digits and is handed on, and a printed card opens the homework", async (t) => {
  const server = await serve(t);
  const desk = server.desk();
  const [addPupils, saveCards, setHomework, startLesson] = ["jjj\r\rAna\rBen\t", "j\r", "kk\rtea\reat\t\r\r", "j\r\r"];
  desk.child.stdin.write(`${addPupils}${saveCards}\x1b`);
  await desk.hear(/pupils take home/);
  desk.child.stdin.write(setHomework + startLesson);
  const [, ...halves] = await desk.hear(/(\d{3}) (\d{3})/);

  const tablet = await device(t, touch(768, 1024));
  await tablet.page.goto(server.url);
  await tablet.page.getByLabel("six digits").fill(halves.join(" "));
  await tablet.inAnInstant(async () => {
    await tablet.press("Go");
    await tablet.tap("Ben");
  });
  await tablet.read();
  assert.match(tablet.text(), /Who are you\?/, "The second half of a double tap on Go took a name.");
  await tablet.tap("Ana");
  await tablet.tap("Start as Ana");
  await tablet.see("Word 1 of 2");
  await tablet.page.keyboard.type("tea");
  await tablet.button("next word").waitFor();
  await tablet.page.reload();
  await tablet.press("next word");
  await tablet.see("Word 2 of 2");
  await tablet.press("back");
  await tablet.tap("Someone else");
  await tablet.tap("Ben");
  await tablet.see("Start as Ben");

  const paper = await device(t, { viewport: { width: 400, height: 190 }, deviceScaleFactor: 3 });
  await paper.page.goto(`file://${server.home}/results/cards-My-class.html`);
  const phone = await device(t, PHONE);
  await phone.page.goto(await scan(paper.page));
  await phone.see("Hello, Ana");
  await phone.tap("Do the homework");
  await phone.see("Word 1 of 2");
});
