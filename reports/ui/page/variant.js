// One variant: its controls, its figures, and its run at the playhead.
import { latest } from "./api.js";
import { Attempts } from "./attempts.js";
import { h, redraw, show } from "./dom.js";
import { turnList } from "./reader.js";
import { Reel } from "./reel.js";
import { variantControls } from "./settings.js";
import { download } from "./share.js";
import { Stage } from "./stage.js";
import { duration, t } from "./text.js";
import { Timeline } from "./timeline.js";
import { question, view } from "./view.js";

export class Variant {
  #ask = latest();
  #asked = "";
  // #scenario is the one that the run on show is of.
  #scenario = "";
  #controls = h(".settings");
  #problem = h(".problems", { role: "alert" });
  #outcome = h(".outcome");

  constructor(side, clients, playground) {
    Object.assign(this, { side, clients, playground });
    this.element = h(`section.variant.card.${side}`, this.#controls, this.#problem, this.#outcome);
    this.turns = h(`section.turns.card.${side}`);
  }

  // load runs the variant as the view has it, unless that is the run on show.
  load() {
    const asked = JSON.stringify(question(this.side));
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#fetch((run) => this.#present(run));
  }

  async #fetch(use) {
    this.#setBusy(true);
    try {
      use(await this.#ask("run", { ...question(this.side), atS: view.time ?? 0 }));
    } catch (error) {
      this.#fail(error.message);
    }
    this.#setBusy(false);
    this.playground.loaded();
  }

  #setBusy(busy) {
    this.busy = busy;
    this.element.setAttribute("aria-busy", busy);
  }

  // #fail keeps the controls, so that the reader can take the change back.
  #fail(message) {
    this.reel = null;
    if (this.#scenario !== view.scenario) this.run = null;
    this.#asked = "";
    redraw(this.#controls, variantControls(this.side, this.clients, this.run?.setup));
    show(this.#problem, h("pre.problem", message));
    show(this.#outcome);
    show(this.turns);
  }

  #present(run) {
    const open = (number) => this.playground.openSend(this.side, number);
    const seek = (time) => this.playground.transport.seek(time);
    this.run = run;
    this.#scenario = view.scenario;
    this.#thread(run, open);
    this.timeline = new Timeline(run, seek);
    this.attempts = new Attempts(run, open);
    this.element.dataset.digest = run.result.digest;
    redraw(this.#controls, variantControls(this.side, this.clients, run.setup));
    show(this.#problem, run.setup.warnings?.map((warning) => h("p.warning", warning)));
    show(
      this.#outcome,
      figures(run),
      this.stage.element,
      this.timeline.element,
      this.attempts.element,
      h(
        ".actions",
        h("button", { name: "command", onclick: () => this.playground.toast.copy(run.command) }, t("copyCommand")),
        h("button", { name: "download", onclick: () => download(`${run.result.scenario}-${this.side}.yaml`, run.yaml) }, t("download")),
      ),
    );
    show(this.turns, h("h2", h("span.badge", this.side.toUpperCase()), t("turns")), turnList(run.turns, seek, open));
  }

  // #thread puts a run's reel on a new stage.
  #thread(run, open) {
    const old = this.stage;
    this.reel = new Reel(run.reel);
    this.stage = new Stage(run, this.reel, open);
    old?.close();
    old?.element.replaceWith(this.stage.element);
  }

  // draw shows the run at a time. flight is how long a dot flies, in the run's
  // seconds. It returns false while that part of the run is being fetched.
  draw(time, flight, playing) {
    if (!this.reel) return true;
    this.timeline.draw(time);
    if (!this.reel.covers(time)) {
      if (!this.busy) this.#fetch((run) => this.#thread(run, this.stage.open));
      return false;
    }
    const moment = this.reel.at(time);
    this.stage.draw(moment, flight, playing);
    this.attempts.draw(moment);
    for (const input of this.#controls.querySelectorAll("[data-row]")) {
      input.classList.toggle("applies", moment.isolations.some((isolation) => isolation?.row === Number(input.dataset.row)));
    }
    return true;
  }
}

function figures(run) {
  const formats = {
    sends: [t("sends"), (n) => n.toLocaleString("en")],
    failed: [t("failed"), (n) => n.toLocaleString("en")],
    slow: [t("slow"), (n) => n.toLocaleString("en")],
    p99: [t("p99"), duration],
    hottestQueue: [t("hottestQueue"), (share) => `${(100 * share).toFixed(1)}%`],
    rejoinS: [t("rejoinS"), (seconds) => (seconds === null ? t("never") : `${seconds.toFixed(1)} s`)],
  };
  const shown = Object.entries(formats).filter(([name]) => name in run.figures);
  return h("dl.figures", shown.map(([name, [label, format]]) => {
    const value = run.figures[name];
    return h(name === "failed" && value > 0 ? ".bad" : "", h("dt", label), h("dd", { "data-figure": name }, format(value)));
  }));
}
