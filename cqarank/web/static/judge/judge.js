// The judging page. It shows the next pair only once the server has saved the last verdict.
import { direction, fill, h } from "../shared/dom.js";
import { call, failure } from "../shared/requests.js";

const VERDICTS = [
  { grade: 0, key: "0", name: "Irrelevant", hint: "It does not help" },
  { grade: 1, key: "1", name: "Related", hint: "It answers a part" },
  { grade: 2, key: "2", name: "Direct", hint: "It answers the query" },
  { grade: -1, key: "S", name: "Can’t tell", hint: "Leave it unjudged" },
];

const main = document.querySelector("main");
const [count, problem, grades, undoButton, saved] = ["count", "problem", "grades", "undo", "saved"].map((id) =>
  document.getElementById(id),
);
let [state, waiting] = [null, false];

/** A key that is pressed while a request is out would judge a pair that nobody has seen. */
async function send(path, body, errorLabel) {
  if (waiting) return;
  waiting = true;
  try {
    const next = await call(path, body);
    fill(problem);
    draw(next);
  } catch (error) {
    fill(problem, failure(error, () => send(path, body, errorLabel), errorLabel));
  } finally {
    waiting = false;
  }
}

function give(grade) {
  if (state?.pair) send("verdict", { ticket: state.pair.ticket, grade }, "Not saved");
}

function undo() {
  if (state?.last) send("undo", { ticket: state.last.ticket }, "Not undone");
}

function draw(next) {
  const { pair, last, done, total, file, judge } = next;
  const sameQuery = pair && pair.query === state?.pair?.query;
  const readSoFar = sameQuery ? main.querySelector(".query").scrollTop : 0;
  state = next;
  Object.assign(document.querySelector("progress"), { max: total, value: done });
  count.textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  for (const button of grades.children) button.disabled = !pair;
  undoButton.disabled = !last;
  const name = last && VERDICTS.find(({ grade }) => grade === last.grade).name;
  fill(saved, last ? [`Last: ${name}. Saved in `, h("bdi", file)] : ["Verdicts go to ", h("bdi", file)], judge && [", as ", h("bdi", judge)], ".");
  main.classList.toggle("rtl", Boolean(pair) && direction(pair.query).dir === "rtl");
  fill(main, pair ? cards(pair) : finished(total));
  main.scrollTop = 0;
  main.querySelector(".query")?.scrollTo(0, readSoFar);
  // Space and Enter then scroll the text, and do not press the last button again.
  main.focus();
}

function cards({ query, new_query, question, answer }) {
  const part = (title, text, ...more) => [
    h("h2", { dir: direction(text).dir }, title, more),
    h("p.text", direction(text), text),
  ];
  return [
    h("section.card.query", part("Query", query, new_query && h("span.chip.gold", "new"))),
    h(
      "section.card.candidate",
      question && part(answer ? "Earlier question" : "Candidate", question),
      answer && part("Answer", answer),
      !question && !answer && h("p.faint", "This candidate has no text."),
    ),
  ];
}

function finished(total) {
  return h(
    "section.card.stack.finished",
    h("h1", total === 1 ? "The pair is judged" : `All ${total.toLocaleString("en")} pairs are judged`),
    h("p", "Stop the command with Ctrl+C. Then give the file to ", h("code", "cqarank evaluate"), " as its gold, or to another command with ", h("code", "--gold"), "."),
  );
}

/** The Latin letter or digit of a key. On an Arabic layout, the key's place on the keyboard gives it. */
function keyOf(event) {
  if (/^[a-z0-9]$/i.test(event.key)) return event.key.toUpperCase();
  if (/^[٠-٩۰-۹]$/.test(event.key)) return String(event.key.codePointAt(0) % 16);
  return event.key.length === 1 ? event.code.replace(/^(Key|Digit)/, "") : event.key;
}

addEventListener("keydown", (event) => {
  // A held key must not judge pair after pair.
  if (event.repeat || event.altKey) return;
  const [key, chord] = [keyOf(event), event.ctrlKey || event.metaKey];
  const verdict = !chord && VERDICTS.find((each) => each.key === key);
  if (verdict) give(verdict.grade);
  else if (chord ? key === "Z" : key === "U" || key === "Backspace") undo();
  else return;
  event.preventDefault();
});

fill(
  grades,
  VERDICTS.map(({ grade, key, name, hint }) =>
    h(
      "button",
      // The second half of a double click would fall on the next pair.
      { onclick: (event) => event.detail < 2 && give(grade), "aria-keyshortcuts": key, disabled: "" },
      h("kbd", key),
      ` ${name}`,
      h("small", hint),
    ),
  ),
);
undoButton.onclick = undo;
main.tabIndex = -1;
send("state", undefined, "Not loaded");
