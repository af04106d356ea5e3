// One game in WebKit, which is the engine of Safari. It is driven by WebDriver, with a mouse.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PAUSE_MILLIS, Screen, letterKey } from "./screen.js";
import { serve, start, until } from "./server.js";

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Starts a browser with a home of its own, and returns a function that sends it a command. */
async function webKit(t, home) {
  const port = await freePort();
  const call = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  let session = "";
  // Before the driver is stopped, or its browser would be left running.
  t.after(() => session && call(session, undefined, "DELETE"));
  const [, display] = await start(t, "Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]).hear(/^(\d+)\n/m);
  start(t, "WebKitWebDriver", [`--port=${port}`], { DISPLAY: `:${display}`, HOME: home });
  await until(() => call("/status", undefined, "GET").catch(() => false));
  session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  return (path, body) => call(session + path, body);
}

test("Hangman is played to its end in WebKit, through a reload", async (t) => {
  const server = await serve(t, "--open");
  const command = await webKit(t, server.home);
  const run = (script) => command("/execute/sync", { script, args: [] });
  const screen = new Screen();
  const look = async () => {
    for (const frame of await run("return window.shown?.splice(0) ?? []")) screen.show(JSON.parse(frame));
    return screen.text();
  };
  const see = (wanted) => until(async () => (await look()).includes(wanted), () => screen.text());
  const click = async ([x, y]) => {
    const steps = [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    await command("/actions", { actions: [{ type: "pointer", id: "mouse", actions: steps }] });
    await sleep(PAUSE_MILLIS);
    await look();
  };
  const boxOf = (selector) => run(`return document.querySelector("${selector}").getBoundingClientRect().toJSON()`);
  const tap = async (wanted) => {
    await until(async () => (await look()) && !screen.around.is_moving && Date.now() - screen.changedAt > PAUSE_MILLIS);
    await click(screen.find(wanted, await boxOf("#screen")));
  };
  const press = async (selector) => {
    const { x, y, width, height } = await boxOf(selector);
    await click([x + width / 2, y + height / 2]);
  };
  const mainLabel = () => screen.around.buttons.main?.label;

  await command("/window/rect", { width: 480, height: 800 });
  await command("/url", { url: server.url });
  await until(() => run("return document.activeElement.id === 'answer' && document.images[0].naturalWidth > 0"));
  // WebDriver cannot listen to a socket, so the frames are noted as the page decodes them.
  await run(`window.shown = [];
    const decode = TextDecoder.prototype.decode;
    TextDecoder.prototype.decode = function (bytes) { return shown[shown.push(decode.call(this, bytes)) - 1]; };`);
  const typing = [..."Ana"].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
  await command("/actions", { actions: [{ type: "key", id: "keyboard", actions: typing }] });
  await press("#field button");
  await see("Hello, Ana");
  await tap("Play");
  await see("Hangman");
  await tap("Hangman");
  await see("new game");
  await sleep(PAUSE_MILLIS);
  await press("#buttons .main");
  await see("Category");
  for (const letter of "qzxjvkwfybgpmcudhlrtnsioae") {
    await until(async () => (await look()) && !screen.around.is_moving);
    if (mainLabel() !== "see the result") await tap(letterKey(letter));
  }
  await until(async () => (await look()) && mainLabel() === "see the result", () => screen.text());
  await command("/refresh", {});
  await until(() => run("return document.querySelector('#buttons .main').textContent.includes('see the result')"));
  await sleep(PAUSE_MILLIS);
  await press("#buttons .main");
  await until(() => run("return document.querySelector('#buttons').textContent.includes('play again')"));
});
