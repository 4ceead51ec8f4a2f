// What the notes say of a call, as elements. All their text goes in as text.
/* global SEATS, callInWords, choice, element, spelt, withSuits */
/* exported addMeanings, madeRows, markMeaning, notedChoice, remarkCell */

const eitherOf = (texts) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(texts);

function meaningLine({ when, meaning, hands, rivals }) {
  const line = element("div", "");
  if (when) line.append(element("em", "", ...withSuits(when), ": "));
  line.append(...withSuits(meaning));
  let hand = hands.join("; or ");
  if (rivals.length) {
    hand += `, but not a hand for ${eitherOf(rivals.map((name) => spelt(name).textContent))}`;
  }
  const aside = hand || (meaning ? "" : "in the notes, with no meaning");
  if (aside) line.append(element("span", "quiet", ...withSuits(meaning ? ` (${aside})` : aside)));
  return line;
}

function remarkCell(text) {
  return element("td", "meaning quiet remark", text);
}

function meaningCell(meanings) {
  if (!meanings.length) return remarkCell("not in the notes");
  return element("td", "meaning", ...meanings.map(meaningLine));
}

/** Notes leave most passes out, so that needs no remark. */
function isWorthALine(name, meanings) {
  return meanings.length > 0 || name !== "P";
}

/** For a button of the box. */
function markMeaning(button, meanings) {
  const text = meanings.map((meaning) => meaningLine(meaning).textContent).join("\n");
  button.classList.toggle("noted", meanings.length > 0);
  button.title = text || callInWords(button.dataset.call);
}

/** The auction's calls, each with its seat and its meanings. */
function madeRows(made, names, dealer) {
  return made.flatMap((meanings, turn) => {
    if (!isWorthALine(names[turn], meanings)) return [];
    const seat = element("span", "quiet", `${SEATS[(dealer + turn) % 4][0]} `);
    return element("tr", "", element("th", "", seat, spelt(names[turn])), meaningCell(meanings));
  });
}

function notedChoice(name, meanings) {
  return choice(name, meaningCell(meanings));
}

/** Under the figures of each call in a table. It gives the names of those calls. */
function addMeanings(table, next, names) {
  return [...table.querySelectorAll("button")].map((button) => {
    const name = button.dataset.call;
    const meanings = next[names.indexOf(name)];
    if (isWorthALine(name, meanings)) {
      const cell = meaningCell(meanings);
      const figures = button.closest("tr");
      cell.colSpan = table.matches(".no-hands") ? 2 : table.rows[0].cells.length - 2;
      figures.firstChild.rowSpan = figures.lastChild.rowSpan = 2; // the call and its IMPs
      figures.after(element("tr", "under", cell));
    }
    return name;
  });
}
