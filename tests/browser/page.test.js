// The page as a page: its network, its history, its clipboard, its colours and its plain text.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LAPTOP, PHONE, device } from "./device.js";
import { letterKey } from "./screen.js";
import { network, serve, until } from "./server.js";

test("a cut network is announced, and the move that was made meanwhile arrives once", async (t) => {
  const way = await network(t, await serve(t, "--open"));
  const { page, enter, open, tap, see, read, text } = await device(t, PHONE);
  await enter(way.url, "Ana");
  await open("Five Dice");
  await read();
  way.cut();
  await tap("Roll ● ● ●");
  await page.getByText("The connection was lost").waitFor({ timeout: 5000 });
  await tap("Roll ● ● ●");
  way.mend();
  await see("Roll ● ● ○");
  await read();
  assert.match(text(), /Roll ● ● ○/);
  assert.equal(await page.getByText("The connection was lost").count(), 0);
});

test("a reload comes back to the same screen, and Back is Esc until the title", async (t) => {
  const server = await serve(t, "--open");
  const { page, enter, open, tap, see, press, button } = await device(t, PHONE);
  await enter(server.url, "Ana");
  await open("Hangman");
  await tap(letterKey("q"));
  await press("help");
  await see("close help");
  await page.reload();
  await button("close").waitFor();
  for (const screen of ["close help", letterKey("z"), "Choose a game", "Continue"]) {
    await see(screen);
    await until(() => page.evaluate(() => history.state.isOnExtraEntry));
    await page.evaluate(() => history.back());
  }
  await page.waitForURL("about:blank");
});

test("a room's link is in the address and can be copied, and a failed copy is not called one", async (t) => {
  const server = await serve(t);
  const [, link, room] = await server.ssh("ana", "new dice --players 3").hear(/(http:\S+\/r\/(\S+)#\w+)\n/);
  const { page, enter, see, press, text } = await device(t, PHONE);
  await page.context().grantPermissions(["clipboard-read"]);
  await enter(link, "Ben");
  await see("2 players");
  assert.doesNotMatch(text(), /ssh|http/);
  await page.goto(`${server.url}/r/${room}`);
  await press("Carry on as Ben");
  await page.waitForURL(link);
  await press("copy the link");
  await page.getByText("Copied.").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);

  await page.reload();
  await page.evaluate(() => { document.execCommand = () => false; });
  await press("copy the link");
  await press("Copy");
  await page.getByText("will not let the page copy").waitFor();
  assert.equal(await page.getByLabel("The text to copy").inputValue(), link);
  assert.equal(await page.getByText("Copied.").count(), 0);
});

test("a browser that blocks cookies and storage is told why it cannot come in", async (t) => {
  const server = await serve(t, "--open");
  const { page } = await device(t, PHONE);
  const session = await page.context().newCDPSession(page);
  await page.addInitScript(() => Object.defineProperty(window, "sessionStorage", { get() { throw new Error("Blocked."); } }));
  await page.route("**/page.js", async (route) => {
    await session.send("Network.clearBrowserCookies");
    await route.continue();
  });
  await page.goto(server.url);
  await page.getByText("needs its one cookie").waitFor();
});

test("on a laptop the keys work after any click, and the page follows the theme", async (t) => {
  const { page, enter, tap, see } = await device(t, LAPTOP);
  await enter((await serve(t, "--open")).url, "Ana");
  await tap("Settings");
  await see("Theme");
  await page.mouse.click(4, 760);
  await page.keyboard.press("l");
  await see("light");
  await until(async () => (await page.evaluate(() => getComputedStyle(document.body).backgroundColor)) === "rgb(250, 247, 240)");
});

test("the plain page hides a secret, and its title tells of a turn", async (t) => {
  const server = await serve(t, "--open");
  const ana = server.ssh("ana", "new hangman");
  const [, room] = await ana.hear(/Room (\S+)\n/);
  const { page, enter } = await device(t, LAPTOP);
  await enter(`${server.url}/r/${room}?plain`, "Ben");
  await ana.hear(/type a/);
  assert.equal(await page.title(), "Recess");
  ana.child.stdin.write("ox\n");
  await until(async () => (await page.title()).includes("Your turn"));
  const line = page.getByLabel("Your answer");
  assert.equal(await line.getAttribute("type"), "text");
  for (const letter of "ox") {
    await line.fill(letter);
    await line.press("Enter");
  }
  await until(async () => (await line.getAttribute("type")) === "password");
});
