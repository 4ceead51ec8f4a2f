// How it went: the IMPs of a call, and the result of a board.
/* global element, plural */
/* exported boardResult, impsCell */

function signed(number, text) {
  if (number === 0) return text;
  return (number < 0 ? "−" : "+") + text;
}

/** The mean, its error as `auctions compare` has it, and the number of boards. */
function impsCell({ boards, sum, squares }, fewestForAFinding) {
  if (!boards) return element("td", "imps none", "–");
  const size = Math.abs(sum / boards);
  const error = Math.sqrt((boards * squares - sum ** 2) / (boards - 1)) / boards;
  const cell = element("td", "imps", element("span", "won", signed(sum, size.toFixed(2))));
  if (boards > 1) cell.append(" ", element("span", "error", `±${error.toFixed(2)}`));
  cell.append(" ", element("div", "small", plural(boards, "board")));
  if (boards >= fewestForAFinding && isBeyondTwiceItsError(boards, sum, squares)) {
    cell.classList.add("finding", sum > 0 ? "gain" : "loss");
  }
  return cell;
}

/** Both sides are squared, to stay exact. */
function isBeyondTwiceItsError(boards, sum, squares) {
  return sum ** 2 * (boards - 1) > 4 * (boards * squares - sum ** 2);
}

/** Such as "Down 2, North-South −100, open room". */
function boardResult({ overtricks, score, room }) {
  const parts = [];
  if (overtricks !== null) parts.push(tricksInWords(overtricks));
  else if (score === null) parts.push("No result");
  if (score !== null) parts.push(`North-South ${signed(score, `${Math.abs(score)}`)}`);
  if (room) parts.push(`${room} room`);
  return parts.join(", ");
}

function tricksInWords(overtricks) {
  if (overtricks < 0) return `Down ${-overtricks}`;
  return overtricks ? `Made with ${plural(overtricks, "overtrick")}` : "Made";
}
