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

/** A page that has just heard from a new session. */
function page(session, known = {}, isBusy = () => false) {
  const [outbox, sent] = [new Outbox(isBusy), []];
  const usual = { session, answered: 0, restored: false, kept: { document: "new" }, opensLink: false };
  const hear = (changes) => outbox.hear({ ...usual, ...changes }, (message) => sent.push(structuredClone(message)));
  hear(known);
  return { outbox, hear, sent, numbers: () => sent.map(({ gestures }) => gestures.map(({ number }) => number)) };
}

test("a gesture is sent again until it is answered, but not while Python is busy", () => {
  let busy = true;
  const { outbox, hear, numbers } = page("one", {}, () => busy);
  outbox.send({ type: "undo" });
  outbox.send({ type: "redo" });
  hear({ answered: 1 });
  mock.timers.tick(1000);
  assert.deepEqual(numbers(), [[1], [1, 2]]);
  busy = false;
  mock.timers.tick(1000);
  hear({ answered: 2 });
  mock.timers.tick(5000);
  assert.deepEqual(numbers(), [[1], [1, 2], [2]]);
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

test("a new session's defaults do not replace the stored set-up before it has taken that over", () => {
  const { hear, sent } = page("one", { kept: { document: "mine" } });
  hear({ session: "two" });
  hear({ session: "two" });
  assert.equal(JSON.parse(sessionStorage.getItem("perceptron-lab")).kept.document, "mine");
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
