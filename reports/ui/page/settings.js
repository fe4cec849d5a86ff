// The controls of one variant: the client, the switch, the tables, and any other setting.
import { h, select } from "./dom.js";
import { t } from "./text.js";
import { change, view, withSetting } from "./view.js";

// settingChips shows the settings of one of the view's lists, each with a way to take it back.
export function settingChips(list) {
  return view[list].map((setting) => {
    const remove = () => change({ [list]: view[list].filter((other) => other !== setting) });
    return h("button.chip", { onclick: remove, title: t("removeSetting", setting), "aria-label": t("removeSetting", setting) }, h("code", setting), "×");
  });
}

// variantControls returns the controls of side "a" or "b". setup holds the values
// in force, and is missing until the variant has run.
export function variantControls(side, clients, setup) {
  const set = (key, value) => change({ [side]: withSetting(view[side], key, value) });
  const add = (event) => {
    const [key, ...value] = event.target.value.split("=");
    event.target.value = "";
    if (key.trim()) set(key.trim(), value.join("=").trim());
  };
  const flip = (event) => set("sendLatencyFaultEnable", event.target.checked);
  return [
    h(
      ".controls",
      h("h2.badge", { "aria-label": t("variant", side.toUpperCase()) }, side.toUpperCase()),
      setup && [
        h("label.inline", t("client"), select("client", clients, setup.client, (client) => set("client", client))),
        h("label.inline", h("input.switch", { name: "switch", type: "checkbox", role: "switch", checked: setup.enabled, onchange: flip }), h("code", "sendLatencyFaultEnable")),
      ],
    ),
    setup?.latencyMax?.length > 0 &&
      h(
        setup.enabled ? ".tables" : ".tables.idle",
        { style: { "--rows": setup.latencyMax.length } },
        tableRow("latencyMax", t("latencyMax"), setup.latencyMax, 1, set),
        tableRow("notAvailableDuration", t("notAvailableDuration"), setup.notAvailableDuration, 1000, set),
      ),
    h(".chips", settingChips(side), h("input.add", { name: "add", placeholder: t("addSetting"), "aria-label": t("addSetting"), spellcheck: "false", onchange: add })),
  ];
}

// tableRow edits a table of milliseconds, in units of so many.
function tableRow(key, label, values, unit, set) {
  const inputs = values.map((ms, row) =>
    h("input", {
      name: `${key}-${row}`, type: "number", min: 0, step: "any", value: ms / unit, "data-row": row, "aria-label": `${label} [${row}]`,
      onchange: () => set(key, `[${inputs.map((input) => Math.round(input.value * unit))}]`),
    }),
  );
  return [h("span", label), inputs];
}
