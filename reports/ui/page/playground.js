// The playground: one scenario, two variants of it, and one clock for both.
import { latest } from "./api.js";
import { h, show } from "./dom.js";
import { ScenarioBar } from "./scenario.js";
import { Reader } from "./reader.js";
import { Toast } from "./share.js";
import { t } from "./text.js";
import { Transport } from "./transport.js";
import { Variant } from "./variant.js";
import { question, view } from "./view.js";

export class Playground {
  #askParting = latest();
  #partingAsked = "";

  constructor(index) {
    this.toast = new Toast();
    this.reader = new Reader();
    this.bar = new ScenarioBar(index, this.toast);
    this.variants = ["a", "b"].map((side) => new Variant(side, index.clients, this));
    this.transport = new Transport(this.variants);
    this.parting = h("p.parting");
    this.element = h(
      "section.playground",
      this.bar.element,
      h(".variants", this.variants.map((variant) => variant.element)),
      this.parting,
      h(".variants", this.variants.map((variant) => variant.turns)),
      this.transport.element,
      this.reader.element,
      this.toast.element,
    );
  }

  show(visible) {
    this.element.hidden = !visible;
    this.transport.enable(visible);
    if (!visible) return;
    this.#drawBar();
    this.variants.forEach((variant) => variant.load());
    this.transport.draw();
  }

  // #drawBar takes the values in force from a variant that ran, if one did.
  #drawBar() {
    this.bar.draw((this.variants.find((variant) => variant.reel) ?? this.variants[0]).run);
  }

  close() {
    this.transport.enable(false);
  }

  // loaded hears that a variant has a new run, or a problem instead.
  loaded() {
    this.#drawBar();
    const timelines = this.variants.filter((variant) => variant.reel).map((variant) => variant.timeline);
    timelines.forEach((timeline) => timeline.scaleTo(timelines));
    if (this.variants.some((variant) => variant.busy)) return;
    this.transport.fit();
    this.#showParting();
  }

  async #showParting() {
    const both = { ...question("a"), against: question("b").set };
    const asked = JSON.stringify(both);
    if (asked === this.#partingAsked) return;
    this.#partingAsked = asked;
    show(this.parting);
    try {
      const parting = await this.#askParting("parting", both);
      const open = () => {
        this.transport.seek(parting.atS);
        this.reader.showParting(parting);
      };
      show(this.parting, h("span", h("strong", parting.text), " ", parting.details?.[0]), parting.send > 0 && h("button", { name: "parting", onclick: open }, t("showParting")));
    } catch {
      // The variant that cannot run shows why.
      this.#partingAsked = "";
    }
  }

  openSend(side, number) {
    this.transport.seek(view.time);
    this.reader.showSend(side, number);
  }
}
