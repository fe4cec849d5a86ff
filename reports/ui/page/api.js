// Asks the Go simulator. The page itself simulates nothing.
import { t } from "./text.js";

export async function ask(route, question, signal) {
  let response;
  try {
    response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(question),
      signal,
    });
  } catch (error) {
    throw signal?.aborted || route === "index" ? error : new Error(t("offline"));
  }
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

// latest returns an ask that gives up its previous question, whose promise then
// never settles. A slow answer can thus never replace a newer one.
export function latest() {
  let controller;
  return (route, question) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    return new Promise((resolve, reject) =>
      ask(route, question, signal).then(
        (answer) => signal.aborted || resolve(answer),
        (error) => signal.aborted || reject(error),
      ),
    );
  };
}
