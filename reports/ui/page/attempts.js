// The latest attempts as buttons, each of which opens its send.
import { brokerColour, h, write } from "./dom.js";
import { OK } from "./reel.js";
import { duration, t } from "./text.js";

const shown = 4;

export class Attempts {
  constructor(run, open) {
    this.brokers = run.brokers;
    // The buttons stay and their text changes, so that the focus survives playing.
    this.rows = Array.from({ length: shown }, () => {
      const row = { number: h("strong"), queue: h("span.where"), ending: h("span.ending") };
      row.element = h("button.attempt", { onclick: () => open(row.send) }, row.number, row.queue, row.ending);
      return row;
    });
    this.element = h("figure.attempts", h("figcaption", t("latest")), h("div", this.rows.map((row) => row.element)));
  }

  draw(moment) {
    const attempts = moment.recent(shown).reverse();
    this.rows.forEach((row, i) => {
      const a = attempts[i];
      row.element.style.visibility = a ? "" : "hidden";
      if (!a) return;
      row.send = a.send;
      write(row.number, a.attempt > 1 ? `#${a.send} · ${t("retry", a.attempt - 1)}` : `#${a.send}`);
      write(row.queue, `${this.brokers[a.broker].name}/${a.queue}`);
      const waiting = moment.waiting.includes(a);
      write(row.ending, waiting ? "…" : `${a.ending === OK ? "✓" : "✗"} ${duration(1000 * (a.end - a.start))}`);
      row.element.style.setProperty("--colour", brokerColour(a.broker));
      row.element.classList.toggle("bad", a.ending !== OK && !waiting);
    });
  }
}
