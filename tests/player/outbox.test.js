import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { Outbox } from "../../pla_lab/player/static/hosts/outbox.js";

beforeEach(() => {
  const stored = new Map();
  const sessionStorage = { getItem: (key) => stored.get(key) ?? null, setItem: (key, text) => stored.set(key, text) };
  const browser = {
    sessionStorage,
    location: { search: "", pathname: "/Proof" },
    history: { replaceState: mock.fn() },
  };
  for (const [name, value] of Object.entries(browser))
    Object.defineProperty(globalThis, name, { value, configurable: true });
  mock.timers.reset();
  mock.timers.enable();
});

/** A page that has just heard from a new session. `answer` answers its oldest request, and `fail` loses it. */
function page(session, first = {}, isBusy = () => false) {
  const [sent, waiting, rerun] = [[], [], mock.fn()];
  const post = (message) => {
    sent.push(structuredClone(message));
    return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  };
  const outbox = new Outbox({ post, rerun, isBusy, onRestored() {} });
  let serial = 0;
  const usual = { session, answered: 0, restored: false, kept: { document: "new" }, opensLink: false };
  const known = (changes) => ({ ...usual, serial: serial++, ...changes });
  const settled = async () => {
    for (let turn = 0; turn < 5; turn++) await null;
  };
  outbox.hear(known(first));
  return {
    outbox,
    sent,
    hear: (changes) => outbox.hear(known(changes)),
    answer: (changes) => settled(waiting.shift().resolve(known(changes))),
    fail: () => settled(waiting.shift().reject(new Error("lost"))),
    reruns: () => rerun.mock.callCount(),
    numbers: () => sent.map(({ gestures }) => gestures.map(({ number }) => number)),
  };
}

const storedDocument = () => JSON.parse(sessionStorage.getItem("perceptron-lab")).kept.document;

test("gestures go one request at a time, and again until they are answered", async () => {
  const { outbox, answer, fail, numbers, reruns } = page("one");
  for (const type of ["undo", "redo", "clear"]) outbox.send({ type });
  await answer({ answered: 1 });
  await fail();
  assert.deepEqual([numbers(), reruns()], [[[1], [2, 3]], 0]);
  mock.timers.tick(1000);
  await answer({ answered: 3 });
  mock.timers.tick(5000);
  assert.deepEqual([numbers(), reruns()], [[[1], [2, 3], [2, 3]], 1]);
});

test("a rerun that Python wants is asked for until it comes, but never interrupted", async () => {
  let busy = false;
  const { outbox, answer, hear, reruns } = page("one", {}, () => busy);
  outbox.send({ type: "undo" });
  await answer({ answered: 1, rerun: true });
  mock.timers.tick(1000);
  busy = true;
  mock.timers.tick(1000);
  hear({ answered: 1 });
  busy = false;
  mock.timers.tick(1000);
  assert.equal(reruns(), 2);
});

test("a gesture waits for the rerun of a widget that was used before it", () => {
  const { outbox, hear, numbers, reruns } = page("one");
  outbox.waitForRerun();
  outbox.send({ type: "pin" });
  hear({ serial: 0 });
  assert.deepEqual([numbers(), reruns()], [[], 1]);
  hear();
  assert.deepEqual(numbers(), [[1]]);
});

test("news that was overtaken does not replace the stored set-up", () => {
  const { hear } = page("one");
  hear({ serial: 9, kept: { document: "newer" } });
  hear({ serial: 8, kept: { document: "older" } });
  assert.equal(storedDocument(), "newer");
});

test("after a reload the set-up, the step and unanswered gestures go to the new session", () => {
  const before = page("one", { kept: { document: "mine" } });
  before.outbox.send({ type: "clear" });
  before.outbox.store(12);
  const { outbox, sent } = page("two");
  const gestures = [{ type: "clear", number: 1 }];
  assert.deepEqual(sent, [{ session: "two", restore: { document: "mine", step: 12 }, gestures }]);
  assert.equal(outbox.send({ type: "undo" }), 2);
});

test("an edit made after a reload, before the session is known, joins the stored work", () => {
  page("one", { kept: { document: "mine" } }).outbox.send({ type: "clear" });
  const early = new Outbox({ post: assert.fail });
  assert.equal(early.send({ type: "undo" }), 2);
  const { sent, numbers } = page("two");
  assert.deepEqual([sent[0].restore.document, numbers()], ["mine", [[1, 2]]]);
});

test("a new session's defaults do not replace the stored set-up before it has taken that over", () => {
  const { hear, sent } = page("one", { kept: { document: "mine" } });
  hear({ session: "two" });
  hear({ session: "two" });
  assert.equal(storedDocument(), "mine");
  hear({ session: "two", restored: true, kept: { document: "later" } });
  mock.timers.tick(5000);
  assert.equal(sent.length, 1);
  assert.equal(page("three").sent[0].restore.document, "later");
});

test("an opened link leaves the address, and the stored set-up is still handed over", () => {
  page("one", { kept: { document: "mine" } });
  location.search = "?v=1";
  assert.equal(page("two", { opensLink: true }).sent[0].restore.document, "mine");
  assert.equal(history.replaceState.mock.calls[0].arguments[2], "/Proof");
});

test("gestures go through when storage is full", (t) => {
  t.mock.method(console, "warn", () => {});
  sessionStorage.setItem = () => assert.fail("full");
  const { outbox, numbers } = page("one");
  outbox.send({ type: "undo" });
  assert.deepEqual(numbers(), [[1]]);
});
