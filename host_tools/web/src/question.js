// A question whose answers are pictures of mazes.

import { find, html } from "./dom.js";
import { thumbnail } from "./maze_picture.js";

/**
 * @param {string} question
 * @param {import("./view").Option[]} options
 * @param {HTMLElement[]} more what stands below the answers; with any, Enter takes the first answer
 * @returns {Promise<number | undefined>} the index of the answer, if one is given
 */
export function choose(question, options, ...more) {
  const answers = options.map(({ caption, rows }, value) =>
    html("button", { value }, thumbnail(rows), caption),
  );
  const cancel = html("button", { value: "" }, "Cancel");
  const form = html(
    "form",
    { method: "dialog" },
    html("h2", {}, question),
    html("div", { class: "answers" }, ...answers),
    ...more,
    cancel,
  );
  (more.length ? answers[0] : cancel).autofocus = true;
  const dialog = /** @type {HTMLDialogElement} */ (
    html("dialog", { "aria-label": question }, form)
  );
  find("body").append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue ? Number(dialog.returnValue) : undefined);
    };
  });
}

/**
 * The reader's question: the number of a reading from 1, and then any other ends for it.
 * @param {string} cause @param {import("./view").Option[]} options
 */
export async function ask(cause, options) {
  const ends = /** @type {HTMLInputElement} */ (
    html("input", { type: "text", placeholder: "0,0 4,7", autocapitalize: "off" })
  );
  const label = html("label", {}, "For other ends, first type the start and exits ", ends);
  const index = await choose(`${cause}. Which is right?`, options, label);
  return index === undefined ? undefined : `${index + 1} ${ends.value}`;
}
