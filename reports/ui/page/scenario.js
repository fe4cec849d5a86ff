// The controls that both variants share: the scenario, its outage and its seed.
import { field, h, redraw, select } from "./dom.js";
import { settingChips } from "./settings.js";
import { t } from "./text.js";
import { change, freshVariants, link, view, withSetting } from "./view.js";

// kinds lists the outages on offer, with the keys that some of them require.
const kinds = {
  kill: "", stop: "", freeze: "", blackhole: "", partition: "", slow: ", latency: 1s",
  stall: "", error: ", code: SYSTEM_BUSY", diskFull: "", drain: "", switchMaster: "", join: "",
};

export class ScenarioBar {
  element = h("section.scenario.card");

  constructor(index, toast) {
    this.names = index.scenarios;
    this.toast = toast;
  }

  // draw shows the view, with the values in force in a run of it, if there is one.
  draw(run) {
    const setup = run?.setup;
    const pick = select("scenario", this.names, view.scenario, (scenario) => change({ scenario, ...freshVariants() }));
    redraw(
      this.element,
      h(
        ".controls",
        field(t("scenario"), pick),
        setup && [
          setup.producers.length > 1 && field(t("producer"), select("producer", setup.producers, setup.producer, (producer) => change({ producer }))),
          outage(setup),
          field(t("seed"), number("seed", setup.seed, (seed) => set("seed", seed || 1), { step: 1 })),
        ],
        h("button.apart", { name: "link", onclick: () => this.toast.copy(link()) }, t("copyLink")),
      ),
      h(".description", h("span", setup?.description), settingChips("set")),
    );
  }
}

function set(key, value) {
  change({ set: withSetting(view.set, key, value) });
}

function number(name, value, choose, more) {
  return h("input", { name, type: "number", min: 0, step: "any", value, onchange: (event) => choose(event.target.value), ...more });
}

// outage edits the scenario's first fault.
function outage({ fault, servers, durationS }) {
  const plain = fault ?? { targets: [servers[0]], atS: Math.round(durationS / 4), forS: Math.round(durationS / 4) };
  const replace = ({ kind, targets, atS, forS }) => {
    const text = `{kind: ${kind}, target: ${JSON.stringify(targets)}, at: ${atS}s${forS ? `, for: ${forS}s` : ""}${kinds[kind]}}`;
    if (!kind) set("faults", "[]");
    else if (fault) set("faults.0", text);
    else set("faults", `[${text}]`);
  };
  const kind = field(t("outage"), select("kind", [["", t("noOutage")], ...Object.keys(kinds)], fault?.kind ?? "", (kind) => replace({ ...plain, kind })));
  if (!fault) return kind;

  const chosen = fault.targets.join(", ");
  const targets = servers.includes(chosen) ? servers : [chosen, ...servers];
  const lasts = (seconds) => set("faults.0.for", Number(seconds) ? `${Number(seconds)}s` : "null");
  return [
    kind,
    field(t("target"), select("target", targets, chosen, (target) => set("faults.0.target", JSON.stringify(target)))),
    field(t("at"), number("at", fault.atS, (seconds) => set("faults.0.at", `${Number(seconds)}s`))),
    field(t("for"), number("for", fault.forS || "", lasts, { placeholder: t("toTheEnd") })),
  ];
}
