/* The ops of `kit.apply` that turn one content into another. The smaller they are, the more of
 * another tab's changes they leave alone. */

/**
 * @typedef {(string | Record<string, string>)[]} Path
 * @typedef {{op: string, path: Path, value?: unknown, was?: unknown, at?: number}} Op
 */

/** The members that tell apart the sheets of a list, its elements, and an element's layers. */
const NAMES = ["filename", "name", "type"];

/** @param {unknown} value @returns {value is Record<string, any>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** The names that several items of one list have. @param {any[][]} lists @param {string} member */
function sharedNames(lists, member) {
  const shared = new Set();
  for (const list of lists) {
    const seen = new Set();
    for (const item of list) (seen.has(item[member]) ? shared : seen).add(item[member]);
  }
  return shared;
}

/**
 * For each new item, the index of the old one that it continues, or -1. The indexes rise.
 * @param {string[]} old @param {string[]} next What identifies each item.
 */
function pair(old, next) {
  /** @type {Map<string, number[]>} */
  const places = new Map(old.map((id) => [id, []]));
  old.forEach((id, index) => places.get(id)?.push(index));
  let last = -1;
  return next.map((id) => {
    const index = places.get(id)?.find((place) => place > last) ?? -1;
    last = Math.max(last, index);
    return index;
  });
}

/**
 * An item with a name of its own is changed in place. Any other is removed and inserted anew.
 * @param {Path} path @param {any[]} old @param {any[]} next @param {string} [member] Their names.
 * @returns {Op[]}
 */
function diffItems(path, old, next, member = "") {
  const shared = sharedNames([old, next], member);
  const isNamed = (/** @type {any} */ item) => member && !shared.has(item[member]);
  const identify = (/** @type {any} */ item) => JSON.stringify(isNamed(item) ? item[member] : item);
  const sources = pair(old.map(identify), next.map(identify));
  const kept = new Set(sources);
  const fresh = sources.indexOf(-1);
  const isRenamed =
    old.length === next.length &&
    fresh >= 0 &&
    fresh === sources.lastIndexOf(-1) &&
    !kept.has(fresh) &&
    isNamed(old[fresh]) &&
    isNamed(next[fresh]) &&
    same({ ...old[fresh], [member]: "" }, { ...next[fresh], [member]: "" });
  if (isRenamed) kept.add((sources[fresh] = fresh));
  const changeOf = (/** @type {any} */ was, /** @type {any} */ item) =>
    was && isNamed(was) ? diff(was, item, [...path, { [member]: was[member] }]) : [];
  return [
    ...old.flatMap((was, at) => (kept.has(at) ? [] : { op: "remove", path, at, was })).reverse(),
    ...next.flatMap((item, at) => changeOf(old[sources[at]], item)),
    ...next.flatMap((value, at) => (sources[at] < 0 ? { op: "insert", path, at, value } : [])),
  ];
}

/** @param {any} old @param {any} next Both are plain JSON. @param {Path} [path] @returns {Op[]} */
export function diff(old, next, path = []) {
  // The pages fill in a sheet's missing lists as they show them, which changes nothing.
  if (path[0] === "state") {
    old ??= Array.isArray(next) ? [] : isObject(next) ? {} : old;
    next ??= Array.isArray(old) ? [] : next;
  }
  if (isObject(old) && isObject(next)) {
    const [before, after] = [old, next].map((object) => new Map(Object.entries(object)));
    return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
      diff(before.get(key), after.get(key), [...path, key]),
    );
  }
  if (Array.isArray(old) && Array.isArray(next)) {
    const items = [...old, ...next];
    const member = NAMES.find((name) => items.every((item) => typeof item?.[name] === "string"));
    if (member || path[0] === "edits") return diffItems(path, old, next, member);
  }
  return same(old, next) ? [] : [{ op: "set", path, was: old, value: next }];
}
