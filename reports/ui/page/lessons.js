// The lessons. Each keeps its answer back until the reader has predicted it.
import { latest } from "./api.js";
import { h, redraw, show } from "./dom.js";
import { inline, paragraphs, t } from "./text.js";
import { change, view } from "./view.js";

// predictions holds the reader's choice in each lesson. It outlives a change of language.
const predictions = new Map();

export class Lessons {
  element = h("section.lessons");
  #ask = latest();

  constructor(lessons) {
    this.lessons = lessons;
    this.current = lessons[0];
  }

  show(visible) {
    this.element.hidden = !visible;
    if (!visible) return;
    this.current = this.lessons.find((lesson) => lesson.name === view.lesson) ?? this.lessons[0];
    this.#draw();
  }

  #draw() {
    const lesson = this.current;
    const number = this.lessons.indexOf(lesson);
    const result = h(".result", { "aria-live": "polite" });
    const entry = (other, i) =>
      h("button", { name: other.name, "aria-current": String(other === lesson), onclick: () => change({ lesson: other.name }) },
        h(predictions.has(other.name) ? "span.number.done" : "span.number", String(i + 1)), h("span.wide", other.title));
    redraw(
      this.element,
      h("nav", { "aria-label": t("lessons") }, this.lessons.map(entry)),
      h(
        "article.lesson.card",
        h("small", t("lessonNumber", number + 1, this.lessons.length)),
        h("h2", lesson.title),
        paragraphs(lesson.intro),
        h(".change", lesson.set.map((setting, i) => h(`span.${"ab"[i]}`, h("span.badge", "AB"[i]), h("code", setting)))),
        h("h3", t("predict")),
        h("p.question", inline(lesson.question)),
        h(".choices", lesson.choices.map((choice, i) => this.#choice(lesson, choice, i))),
        result,
      ),
    );
    if (predictions.has(lesson.name)) this.#reveal(lesson, this.lessons[number + 1], result);
  }

  #choice(lesson, text, i) {
    const predicted = predictions.get(lesson.name);
    const mark = predicted === undefined ? "" : i === lesson.answer ? ".right" : i === predicted ? ".wrong" : ".other";
    const predict = () => {
      if (predicted !== undefined) return;
      predictions.set(lesson.name, i);
      this.#draw();
    };
    const sign = { ".right": "✓", ".wrong": "✗" }[mark] ?? String(i + 1);
    return h(`button.choice${mark}`, { name: `choice-${i}`, "aria-pressed": String(i === predicted), onclick: predict }, h("span.number", sign), h("span", inline(text)));
  }

  async #reveal(lesson, next, result) {
    let outcome;
    try {
      outcome = await this.#ask("lesson", { lang: view.lang, scenario: lesson.name });
    } catch (error) {
      return show(result, h("pre.problem", error.message));
    }
    const go = (parts) => () => {
      change(parts);
      scrollTo(0, 0);
    };
    const watch = go({ lesson: "", scenario: lesson.name, set: [], a: [lesson.set[0]], b: [lesson.set[1]], producer: "", time: null });
    show(
      result,
      h("h3", predictions.get(lesson.name) === lesson.answer ? t("right") : t("wrong")),
      h(".pictures", outcome.pictures.map((picture, i) => h("img", { src: `data:image/svg+xml,${encodeURIComponent(picture)}`, alt: `${"AB"[i]}: ${lesson.set[i]}` }))),
      h("table", h("tr", h("td"), h("th", "A"), h("th", "B")), outcome.figures.map(({ label, values }) => h("tr", h("th", { scope: "row" }, label), values.map((value) => h("td", value))))),
      paragraphs(lesson.why),
      h(".actions", h("button.primary", { name: "watch", onclick: watch }, t("watch")), next && h("button", { name: "next", onclick: go({ lesson: next.name }) }, t("nextLesson"))),
    );
  }
}
