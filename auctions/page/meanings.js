// What the notes say of a call, as elements. All their text goes in as text.
/* global SEATS, callButton, callInWords, element, spelt, suit */
/* exported addMeanings, madeRows, markMeaning, notedRows */

/** Notes write suits as BBO does: !c, !d, !h and !s. */
function withSuits(text) {
  const parts = text.split(/!([cdhs])(?![a-z]{2})/i); // every second one is a suit's letter
  return parts.map((part, i) => (i % 2 ? suit(part.toUpperCase()) : part));
}

function meaningLine({ when, meaning, hand, sequence }) {
  const line = element("div", "");
  if (when) line.append(element("em", "", ...withSuits(when), ": "));
  line.append(...withSuits(meaning || (hand ? "" : sequence)));
  if (hand) line.append(" ", element("span", "quiet", "(", ...withSuits(hand), ")"));
  return line;
}

function meaningCell(rows) {
  return element("td", "meaning", ...rows.map(meaningLine));
}

/** For a button of the box. */
function markMeaning(button, rows) {
  const meaning = rows.map((row) => meaningLine(row).textContent).join("\n");
  button.classList.toggle("noted", rows.length > 0);
  button.title = meaning || callInWords(button.dataset.call);
}

/** The auction's calls that have a meaning, each with its seat. */
function madeRows(made, names, dealer) {
  return made.flatMap((rows, turn) => {
    if (!rows.length) return [];
    const seat = element("span", "quiet", `${SEATS[(dealer + turn) % 4][0]} `);
    return element("tr", "", element("th", "", seat, spelt(names[turn])), meaningCell(rows));
  });
}

function notedRows(next, names) {
  return next.flatMap((rows, call) => {
    if (!rows.length) return [];
    return element("tr", "", element("th", "", callButton(names[call])), meaningCell(rows));
  });
}

/** Under each row of a table of calls. It gives back the meanings that found no row. */
function addMeanings(table, next, names) {
  const others = [...next];
  for (const button of table.querySelectorAll("button")) {
    const call = names.indexOf(button.dataset.call);
    if (!next[call].length) continue;
    const cell = meaningCell(next[call]);
    const row = button.closest("tr");
    cell.colSpan = [...table.rows[0].cells].filter((column) => column.offsetWidth).length - 1;
    row.after(element("tr", "under", element("td"), cell));
    others[call] = [];
  }
  return others;
}
