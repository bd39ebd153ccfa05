// Values on their way to and from the harness.
"use strict";
const DEEPEST = 50;
const kept = new Map([["infinity", Infinity]]), later = new Map();
let lastId = 0;

/** JSON, with an object that comes round again left out. */
function plain(value, within = new Set(), depth = 0) {
  if (typeof value === "number") return Number.isFinite(value) ? value : `\0${value}`;
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object" || !value) return ["function", "symbol"].includes(typeof value) ? null : value ?? null;
  if (within.has(value)) return null;
  if (depth >= DEEPEST && !value[Symbol.iterator]) {
    if (!later.has(value)) later.set(value, { place: later.size, within: new Set(within) });
    return { "@later": later.get(value).place };
  }
  within.add(value);
  const inner = (item) => plain(item, within, depth + 1);
  const pairs = value instanceof Map ? Array.from(value, ([key, item]) => [keyOf(key), item])
    : !value[Symbol.iterator] && Object.entries(value).filter(([key]) => !/neighbo|adjacent/i.test(key));
  const copy = pairs ? Object.fromEntries(pairs.map(([key, item]) => [key, inner(item)])) : Array.from(value, inner);
  within.delete(value);
  return copy;
}

const keyOf = (key) => String(typeof key === "object" && key ? Object.values(key).slice(0, 2) : key);

function membersOf(value) {
  const names = [];
  for (let holder = value; holder && ![Object.prototype, Function.prototype].includes(holder); holder = Object.getPrototypeOf(holder)) {
    names.push(...Object.entries(Object.getOwnPropertyDescriptors(holder)));
  }
  const named = (isMethod) => names.filter(([, about]) => (typeof about.value === "function") === isMethod).map(([name]) => name);
  return { methods: named(true).filter((name) => name !== "constructor"), fields: named(false) };
}

/** A new object's data is left out, since it may hold the whole maze. */
function boxed(value, isNew = false) {
  if (Object(value) !== value) return typeof value === "symbol" ? { id: 0, type: "Symbol" } : { data: plain(value) };
  if (!isNew && value[Symbol.iterator]) return { data: plain(value) };
  const members = membersOf(value), isData = !isNew && typeof value === "object";
  if (isData && value.constructor === Object && !members.methods.length) return { data: plain(value) };
  kept.set(++lastId, value);
  return { ...(isData && { data: plain(value) }), id: lastId, type: value.constructor?.name ?? "", ...members };
}

function unboxed(value) {
  if (Object(value) !== value) return value;
  if ("@id" in value) return kept.get(value["@id"]);
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) value[key] = unboxed(value[key]);
  return value;
}

const release = (ids) => ids.forEach((id) => kept.delete(id));

function encoded(reply) {
  reply.later = Array.from(later, ([value, { within }]) => plain(value, within)); // it grows meanwhile
  later.clear();
  return JSON.stringify(reply).replace(/"\\u0000(NaN|-?Infinity)"/g, "$1");
}

module.exports = { boxed, unboxed, release, encoded };
