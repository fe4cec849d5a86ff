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

// typing is the input that holds text which has not been entered yet.
let typing;
addEventListener("input", (event) => (typing = event.target), true);
addEventListener("change", () => (typing = null), true);

// redraw is show for controls: the focus stays on the control of the same name.
// It leaves them alone while the reader types, since entering that redraws them.
export function redraw(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  if (focused && focused === typing) return;
  show(element, children);
  const twin = focused?.name ? element.querySelector(`[name="${CSS.escape(focused.name)}"]`) : null;
  twin?.focus({ preventScroll: true });
  if (twin?.type === "number") twin.select();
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
