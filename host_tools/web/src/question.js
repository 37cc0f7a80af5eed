// A question whose answers are pictures of mazes.

import { find, html } from "./dom.js";
import { thumbnail } from "./maze_picture.js";

/**
 * @param {string} question
 * @param {import("./view").Option[]} options
 * @returns {Promise<number | undefined>} the index of the answer, if one is given
 */
export function choose(question, options) {
  const answers = options.map(({ caption, rows }, value) =>
    html("button", { value }, thumbnail(rows), caption),
  );
  const form = html(
    "form",
    { method: "dialog" },
    html("h2", {}, question),
    html("div", { class: "answers" }, ...answers),
    html("button", { value: "", autofocus: "" }, "Cancel"),
  );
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
