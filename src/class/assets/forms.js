// Keeps what is typed into each form until the host has it, and stops a form from being sent by accident.

import { forget, recall, remember } from "./memory.js";

/** @typedef {{values: Record<string, string | boolean>, body: Record<string, unknown>}} Draft */

/** @param {string} owner @param {string} form its id @returns {string} */
const draftName = (owner, form) => `draft:${owner}:${form}`;

/** A review hides some of its questions until "block" is chosen. @param {HTMLInputElement} input @returns {boolean} */
export const isAsked = (input) =>
  input.name !== "" && !input.matches(':disabled, form:has([value="block"]:not(:checked)) .after-block *');

/** @param {HTMLFormElement} form @returns {HTMLInputElement[]} */
const asked = (form) => [...form.querySelectorAll("input")].filter(isAsked);

/** As the host reads it, so that `01` is `1`. @param {HTMLInputElement} input @param {string} text @returns {string} */
const meaning = (input, text) => (input.type === "number" && text ? String(Number(text)) : text.trim());

/** Fields of one name, such as a summary's three numbers, are joined. @param {HTMLFormElement} form @returns {Record<string, string>} */
export function fieldsOf(form) {
  /** @type {Record<string, string>} */
  const fields = {};
  for (const input of form.querySelectorAll("input")) {
    if (!input.name || input.disabled || (input.type === "radio" && !input.checked)) continue;
    fields[input.name] = [fields[input.name], meaning(input, input.value)].filter(Boolean).join("/");
  }
  return fields;
}

/** @param {HTMLFormElement} form @returns {Record<string, unknown>} */
export function requestOf(form) {
  return { ...JSON.parse(form.dataset.send ?? "{}"), fields: fieldsOf(form) };
}

/** @param {HTMLFormElement} form @returns {boolean} whether it differs from what the host holds */
function review(form) {
  const inputs = asked(form);
  // The browser refuses half an answer, so that it cannot replace a whole one that is waiting to be sent.
  for (const input of form.querySelectorAll("input")) {
    const isBegun = inputs.some((other) => other.name === input.name && other.value);
    input.required = inputs.includes(input) && (input.type !== "number" || isBegun);
  }
  const isEdited = inputs.some(
    (input) =>
      input.checked !== input.defaultChecked ||
      (input.type !== "radio" && meaning(input, input.value) !== meaning(input, input.defaultValue)),
  );
  // "Your answer is sent" must never stand beside an answer that is not.
  form.classList.toggle("edited", isEdited);
  return isEdited;
}

/** @param {string} owner @param {string} form its id @returns {Draft | undefined} */
export function draftOf(owner, form) {
  const text = recall(draftName(owner, form));
  return text ? JSON.parse(text) : undefined;
}

/** @param {HTMLFormElement} form @param {string} owner @param {boolean} isBeingSent @returns {void} */
export function saveDraft(form, owner, isBeingSent) {
  const name = draftName(owner, form.id);
  // What the host holds now is about to change if this form is in the outbox.
  if (review(form) || isBeingSent) {
    const values = [...form.querySelectorAll("input")].map((input) => [
      input.id,
      input.type === "radio" ? input.checked : input.value,
    ]);
    remember(name, JSON.stringify({ values: Object.fromEntries(values), body: requestOf(form) }));
  } else {
    forget(name);
  }
}

/** @param {HTMLFormElement} form @param {string} owner @returns {void} */
export function restoreDraft(form, owner) {
  const values = draftOf(owner, form.id)?.values ?? {};
  for (const input of form.querySelectorAll("input")) {
    const value = values[input.id];
    if (typeof value === "boolean") input.checked = value;
    // Setting the same text again would move the caret.
    else if (value !== undefined && value !== input.value) input.value = value;
  }
  review(form);
}

/** Keeps the draft if it was edited again after it was sent. @param {import("./outbox.js").Message} sent @returns {void} */
export function forgetSentDraft({ key, form, body }) {
  if (form && JSON.stringify(draftOf(key, form)?.body) === JSON.stringify(body)) forget(draftName(key, form));
}

/**
 * While a box is empty, Enter goes to that box and does not send the form. Only the button sends empty boxes.
 * @param {KeyboardEvent} event @returns {void}
 */
export function guardEnter(event) {
  const field = event.target;
  if (event.key !== "Enter" || event.defaultPrevented) return;
  if (!(field instanceof HTMLInputElement) || !field.form?.dataset.send) return;
  const inputs = asked(field.form);
  const empty = [...inputs.slice(inputs.indexOf(field) + 1), ...inputs].find((input) => !input.value);
  if (!empty) return;
  event.preventDefault();
  empty.focus();
}
