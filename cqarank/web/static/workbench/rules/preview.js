// What is wrong with the drafts, or else what they would change.
import { notice, sentence } from "../../shared/dom.js";
import { effectCards, failureCard } from "../effect.js";
import { plural } from "../text.js";

/** place({file, line}) gives a link to there. */
export function previewCards({ problems, failures, examples, effect }, place) {
  if (problems.length) return problems.map((each) => notice("bad", place(each), ": ", sentence(`${each.message}; ${each.suggestion}`)));
  return [
    failures.length ? notice("bad", plural(failures.length, "example fails", "examples fail"))
      : notice("good", `No errors. ${plural(examples, "example passes", "examples pass")}.`),
    failures.map((failure) => failureCard(failure, place(failure))),
    effectCards(effect),
  ];
}
