// The view: everything that the reader chose. It lives in the URL's fragment,
// so a link shares it, and the Back button undoes a change.

// Settings are lists of "key=value", as --set takes them. The list "set" applies
// to both variants, before their own lists "a" and "b".
const lists = ["set", "a", "b"];
const words = ["lang", "lesson", "scenario", "producer"];

export const view = {};

let listener;

export function watchView(changed) {
  listener = changed;
  addEventListener("popstate", () => {
    readView();
    listener();
  });
  readView();
}

function readView() {
  const query = new URLSearchParams(location.hash.slice(1));
  for (const key of words) view[key] = query.get(key) ?? "";
  for (const key of lists) view[key] = query.getAll(key);
  const time = Number(query.get("t") ?? NaN);
  view.time = Number.isFinite(time) ? Math.max(time, 0) : null;
}

export function link() {
  const query = new URLSearchParams();
  for (const key of words) if (view[key]) query.set(key, view[key]);
  for (const key of lists) view[key].forEach((setting) => query.append(key, setting));
  if (view.time !== null) query.set("t", Number(view.time.toFixed(6)));
  return `${location.origin}${location.pathname}#${query}`;
}

// change makes a new view, and shows it.
export function change(parts) {
  Object.assign(view, parts);
  history.pushState(null, "", link());
  listener();
}

// amend corrects the view in place.
export function amend(parts) {
  Object.assign(view, parts);
  history.replaceState(null, "", link());
}

// withSetting returns a list in which one setting replaces those that it covers.
export function withSetting(list, key, value) {
  return [...list.filter((s) => !s.startsWith(`${key}=`) && !s.startsWith(`${key}.`)), `${key}=${value}`];
}

// question names the run of variant "a" or "b" for the server.
export function question(side) {
  return { lang: view.lang, scenario: view.scenario, set: [...view.set, ...view[side]], producer: view.producer };
}

// freshVariants are the two variants that a scenario opens with.
export function freshVariants() {
  return { set: [], a: ["sendLatencyFaultEnable=false"], b: ["sendLatencyFaultEnable=true"], producer: "", time: null };
}
