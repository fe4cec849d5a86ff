// The page's words, which come from the Go message catalogue.
import { h } from "./dom.js";

let messages = {};

export function useMessages(catalogue) {
  messages = catalogue;
}

// t formats a message, whose verbs are Go's %s and %d.
export function t(key, ...args) {
  return messages[key].replace(/%[sd]/g, () => args.shift());
}

// inline turns `backticks` into code elements.
export function inline(text) {
  return text.split("`").map((part, i) => (i % 2 ? h("code", part) : part));
}

export function paragraphs(text) {
  return text.split("\n\n").map((paragraph) => h("p", inline(paragraph)));
}

export function clock(seconds) {
  return `${seconds.toFixed(3)} s`;
}

export function duration(ms) {
  return ms < 1000 ? `${ms.toFixed(1)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
