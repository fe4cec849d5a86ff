// Builds elements. Text only ever becomes text nodes, so no name is read as markup.

// h("button.primary", {onclick}, "Run") makes an element with classes,
// attributes and children. Children that are null or false are left out.
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  return fill(element, rest);
}

// svg is h for SVG elements.
export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.classList.add(...classes);
  return fill(element, rest);
}

function fill(element, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach(([key, v]) => element.style.setProperty(key, v));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return show(element, rest);
}

// show replaces an element's children.
export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

// write sets an element's text, and leaves the layout alone if it is the same.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// redraw is show for controls: the focus stays on the control of the same name,
// and so does whatever is being typed there.
export function redraw(element, ...children) {
  const old = element.contains(document.activeElement) ? document.activeElement : null;
  const typed = old?.tagName === "INPUT" && old.type !== "checkbox" && old.value !== old.defaultValue;
  const fresh = show(h("div"), children);
  const twin = old?.name ? fresh.querySelector(`[name="${CSS.escape(old.name)}"]`) : null;
  // Removing a half-edited input would commit it.
  const hush = (event) => event.stopPropagation();
  element.addEventListener("change", hush, true);
  if (twin && typed && twin.value !== old.value) twin.replaceWith(old);
  show(element, [...fresh.childNodes]);
  element.removeEventListener("change", hush, true);
  const focus = old?.isConnected ? old : twin;
  focus?.focus({ preventScroll: true });
  if (focus === twin && twin?.type === "number") twin.select();
}

export function field(label, control) {
  return h("label.field", h("span", label), control);
}

// select makes a drop-down list of values, or of [value, label] pairs.
export function select(name, options, chosen, choose) {
  const items = options.map((option) => {
    const [value, label] = Array.isArray(option) ? option : [option, option];
    return h("option", { value, selected: value === chosen }, label);
  });
  return h("select", { name, onchange: (event) => choose(event.target.value) }, items);
}

// brokerColour is the colour of the nth broker, from a colour-blind-safe set.
export function brokerColour(n) {
  const colours = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#8c6d31", "#7f7f7f"];
  return colours[n % colours.length];
}
