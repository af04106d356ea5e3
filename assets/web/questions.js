// The first page: who is here?

import { element } from "./elements.js";

/** @typedef {{id: string, name: string}} Known */
/**
 * @typedef {({kind: "ask-phrase" | "ask-name" | "ask-card"}
 *   | {kind: "ask-who", people: Known[]}
 *   | {kind: "ask-code", name: string}) & {note: string, is_lesson_on: boolean}} Question
 */
/**
 * @typedef {object} Answers
 * @property {?string} [person]
 * @property {string} [forget]
 * @property {boolean} [is_someone_else]
 * @property {string} [class_link]
 * @property {string} [name]
 * @property {string} [phrase]
 * @property {string} [code]
 * @property {boolean} [has_no_code]
 */

const answer = element("answer", HTMLInputElement);
/** @type {Answers} */
let answers = {};
/** @type {(answers: Answers) => void} */
let sendAnswers = () => {};
/** @type {"name" | "phrase" | "code"} */
let asked = "name";

/**
 * @param {Answers} more
 * @returns {void}
 */
function reply(more) {
  sendAnswers({ ...answers, ...more });
}

/**
 * @param {string} about
 * @param {[label: string, look: "main" | "minor" | "", action: () => void][]} choices
 * @returns {void}
 */
function showChoices(about, choices) {
  element("about", HTMLElement).textContent = about;
  const made = choices.map(([label, look, action]) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: look, textContent: label });
    button.addEventListener("click", action);
    return button;
  });
  element("choices", HTMLElement).replaceChildren(...made);
  element("field", HTMLElement).hidden = true;
  made[0]?.focus();
}

/**
 * @param {typeof asked} kind
 * @param {string} question
 * @param {string} hint
 * @returns {void}
 */
function showField(kind, question, hint) {
  // A wrong answer stays in the field to be corrected, and is not sent again.
  answer.value = asked === kind && element("note", HTMLElement).textContent ? answer.value : "";
  asked = kind;
  delete answers[kind];
  element("question", HTMLElement).textContent = question;
  element("hint", HTMLElement).textContent = hint;
  element("field", HTMLElement).hidden = false;
  answer.focus();
}

/**
 * @param {Known[]} people
 * @param {boolean} isLessonOn
 * @returns {void}
 */
function askWho(people, isLessonOn) {
  const askWhomToForget = () => showChoices("Whom should this device forget? Their games stay, but they will need their code to come back.", [
    ["Nobody", "main", () => askWho(people, isLessonOn)],
    ...people.map(({ id, name }) => /** @type {[string, "", () => void]} */ ([`Forget ${name}`, "", () => reply({ forget: id })])),
  ]);
  showChoices("Who is playing?", [
    ...people.map(({ id, name }) => /** @type {[string, "main", () => void]} */ ([`Carry on as ${name}`, "main", () => reply({ person: id })])),
    [isLessonOn ? "Someone else, or a lesson" : "Someone else", "", () => reply({ is_someone_else: true })],
    ["Forget someone", "minor", askWhomToForget],
  ]);
}

/**
 * @param {Question} question
 * @param {Answers} given Those that led to it.
 * @param {typeof sendAnswers} onReply
 * @returns {void}
 */
export function showQuestion(question, given, onReply) {
  [answers, sendAnswers] = [given, onReply];
  element("note", HTMLElement).textContent = question.note;
  answers = { ...answers, person: null, forget: undefined, code: "" };
  const startOver = () => {
    answers = { phrase: answers.phrase, class_link: answers.class_link };
    reply({});
  };
  /** @type {[string, "minor", () => void][]} */
  const back = answers.is_someone_else ? [["Back", "minor", startOver]] : [];
  if (question.kind === "ask-who") {
    askWho(question.people, question.is_lesson_on);
  } else if (question.kind === "ask-code") {
    showChoices(`Someone here is called ${question.name} already. Is that you?`, [
      [`No, I am another ${question.name}`, "", () => reply({ has_no_code: true })],
      ["Choose another name", "minor", () => reply({ name: "", is_someone_else: true })],
    ]);
    showField("code", "Then type your code", "It is under Me, on the device that you used before.");
  } else if (question.kind === "ask-card") {
    showChoices("No lesson is on just now.", [["Look again", "", () => reply({})], ...back]);
    showField("code", "For homework, type the code on your card", "");
  } else {
    const [kind, wanted] = question.kind === "ask-name" ? /** @type {const} */ (["name", "your name"]) : /** @type {const} */ (["phrase", "the pass phrase"]);
    showChoices("", back);
    if (question.is_lesson_on) showField(kind, "What are the six digits on the board?", `If you are not in a lesson, type ${wanted} or your code.`);
    else showField(kind, `What is ${wanted}?`, "If you have played here before, or your teacher gave you a card, type your code instead.");
  }
}

element("ask", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  reply({ [asked]: answer.value });
});
