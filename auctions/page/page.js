// The position: read from the address, changed by clicks and keys, and shown.
/* global Archive, Automaton, Notes, SEATS, addMeanings, boardCard, callButton, contractItems,
   diagramRows, element, labelOf, longNumber, madeRows, markMeaning, nextRows, notedRows, plural,
   readAddress, result, titleOf, unpack, writeAddress */

const EXAMPLES = 3;
const CONTRACTS = 6;
const FAULTS = 3;
const the = (selector) => document.querySelector(selector);

function say(message) {
  the("#message").textContent = message;
  the("#message").hidden = !message;
}

/** On the box itself no key presses a button, and Tab leads to the first legal call. */
function restFocus() {
  the("#box").focus({ preventScroll: true });
}

/** Scrolls no further than it must to show the top of the figures, and the auction. */
function reveal() {
  const figures = the("#figures");
  const { top } = figures.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) figures.scrollIntoView();
  the("#auction").scrollIntoView({ block: "nearest" });
  // A long list of meanings gives way to the table beside it.
  if (figures.getBoundingClientRect().top < 0) figures.scrollIntoView();
  the("#diagram").scrollIntoView({ block: "nearest" });
}

class Explorer {
  constructor(about, archive) {
    this.about = about;
    this.archive = archive;
    this.laws = new Automaton(about.laws);
    this.spaces = (about.spaces ?? []).map((space) => new Automaton(space));
    this.notes = about.notes && new Notes(about.notes, about.names);
    this.level = ""; // typed, and waiting for its strain
    this.typing = false; // whether the last key was a letter or a digit
    this.clicked = null; // what the first click of a double click met
    this.setUp();
    this.followAddress();
  }

  setUp() {
    const { account, caption, hasFiles, names } = this.about;
    const holds = hasFiles ? plural(this.archive.total, "auction") : "Every legal auction";
    const limits = caption ? ` · ${caption}` : "";
    the("#about").textContent = holds + limits;
    the("#account").textContent = account.join(" ");
    the("#archive").hidden = !hasFiles;
    the("#finding").textContent = this.about.finding.words;
    the("#box").append(...names.map(callButton));

    the("main").addEventListener("click", (event) => this.onClick(event));
    the("#dealer").onchange = (event) => this.go({ dealer: event.target.selectedIndex });
    the("#keep-passes").onchange = (event) => this.go({ keepPasses: event.target.checked });
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("keydown", (event) => this.onKey(event));
  }

  onClick(event) {
    const button = event.target.closest("button");
    // The first click of two may have brought something else under the pointer.
    if (event.detail > 1 && this.clicked && this.clicked !== button) {
      event.preventDefault();
      return;
    }
    this.clicked = button;
    if (!button) return;
    const inTable = the("#figures").contains(button);
    if (button.id === "back") this.back();
    else if (button.id === "restart") this.go({ calls: [] });
    else this.call(button.dataset.call);
    if (inTable) reveal();
    if (event.detail > 0) restFocus(); // it is 0 for Enter and Space
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    const key = event.key.toUpperCase();
    if (key === " " && this.typing) event.preventDefault(); // it only separates calls
    this.typing = /^\w$/.test(key);
    if (this.typing) this.type(event, key);
    else this.level = "";
    if (key === "BACKSPACE") this.back();
  }

  type(event, key) {
    const word = { N: "NT", R: "XX" }[key] ?? key;
    const name = [this.level + word, word].find((text) => this.about.names.includes(text));
    this.level = /\d/.test(key) ? key : "";
    if (!name && !this.level) return;
    event.preventDefault(); // else the browser may start a search
    restFocus();
    if (name) this.call(name);
  }

  back() {
    if (this.calls.length) this.go({ calls: this.calls.slice(0, -1) });
  }

  call(name) {
    const calls = [...this.calls, this.about.names.indexOf(name)];
    if (this.laws.ways(calls)) this.go({ calls });
  }

  go(change) {
    Object.assign(this, change);
    history.pushState(null, "", writeAddress(this, this.about.names));
    say("");
    this.show();
  }

  followAddress() {
    const { position, faults } = readAddress(location.hash, this.about, this.laws);
    Object.assign(this, position);
    say(faults.length ? `This address is damaged. ${faults.slice(0, FAULTS).join(" ")}` : "");
    this.show();
  }

  show() {
    this.level = "";
    const focused = document.activeElement;
    const ended = this.laws.hasEnded(this.calls);
    const legal = this.about.names.map((_, call) => this.laws.ways([...this.calls, call]) > 0n);
    this.showBidding(ended, legal);
    this.showWays(legal);
    if (this.about.hasFiles) this.showArchive(ended);
    if (this.notes) this.showNotes(legal);
    this.showOutside(legal);
    // A button that is gone or disabled would drop the keyboard at the top of the page.
    if (focused.disabled || !focused.isConnected) restFocus();
  }

  showBidding(ended, legal) {
    const { about, calls, dealer } = this;
    for (const [call, allowed] of legal.entries()) the("#box").children[call].disabled = !allowed;
    the("#back").disabled = the("#restart").disabled = !calls.length;
    the("#dealer").selectedIndex = dealer;
    const names = calls.map((call) => about.names[call]);
    document.title = titleOf(names);
    the("#diagram tbody").replaceChildren(...diagramRows(names, dealer, ended ? "" : "?"));
    if (!ended) {
      the("#status").textContent = `${SEATS[(dealer + calls.length) % 4]} to call`;
      return;
    }
    // The exported tracker has North deal.
    const turns = SEATS.findIndex((seat) => seat[0] === labelOf(about.declarer, calls));
    const declarer = turns < 0 ? turns : (dealer + turns) % 4;
    const contract = labelOf(about.contract, calls);
    the("#status").replaceChildren("Contract: ", ...result(contract, declarer));
  }

  space() {
    return this.spaces[this.dealer] ?? this.spaces[0] ?? this.laws;
  }

  waysNote() {
    if (!this.about.spaces) return ", without the restrictions";
    if (!this.spaces.length) return "";
    const fitsOtherSeats = !this.space().ways(this.calls) && !this.isOutside(this.calls);
    if (fitsOtherSeats) return " within the restrictions, which need another dealer or opener";
    return " within the restrictions";
  }

  showWays(legal) {
    const ways = (calls) => longNumber(this.space().ways(calls));
    the("#ways").replaceChildren(...ways(this.calls));
    the("#ways-note").textContent = this.waysNote();
    const rows = this.about.names.flatMap((name, call) => {
      if (!legal[call]) return [];
      const count = element("td", "", ...ways([...this.calls, call]));
      return element("tr", "", element("th", "", callButton(name)), count);
    });
    the("#ways-after tbody").replaceChildren(...rows);
    the("#counts").hidden = !rows.length;
  }

  /** Whether opening passes are ignored. In the passed-out auction they are all there is. */
  poolsSeats(calls) {
    const onlyPasses = calls.every((call) => call === this.archive.pass);
    return !this.keepPasses && !(onlyPasses && this.laws.hasEnded(calls));
  }

  /** Whether the restrictions rule out every auction that the page would count here. */
  isOutside(calls) {
    if (!this.spaces.length) return false;
    if (!this.about.hasFiles) return !this.space().ways(calls);
    // The figures from files cover all dealers, and perhaps all seats.
    const starts = this.poolsSeats(calls) ? this.inEverySeat(calls) : [calls];
    return !this.spaces.some((space) => starts.some((start) => space.ways(start)));
  }

  inEverySeat(calls) {
    const bidding = this.archive.withoutOpeningPasses(calls);
    return SEATS.map((_, passes) => [...Array(passes).fill(this.archive.pass), ...bidding]);
  }

  showOutside(legal) {
    const { names } = this.about;
    const outside = legal.map((allowed, call) => allowed && this.isOutside([...this.calls, call]));
    for (const button of document.querySelectorAll("button[data-call]")) {
      button.classList.toggle("outside", outside[names.indexOf(button.dataset.call)]);
    }
    the("#outside").hidden = !this.isOutside(this.calls);
    the("#struck").hidden = !outside.includes(true);
  }

  reached({ total, rare }, ended) {
    const tooRare = "This line is too rare for the page to follow it further.";
    if (!total && rare) return tooRare;
    if (this.isOutside(this.calls)) return "The page took no auctions of this kind.";
    if (!total) return "None of the page's auctions reached this position.";
    const auctions = plural(total, "auction");
    let reached = `${auctions} ${ended ? "went this way" : "came here"}.`;
    if (this.calls[0] === this.archive.pass && this.poolsSeats(this.calls)) {
      reached = `Opening passes are ignored, so all seats are pooled: ${auctions}.`;
    }
    return rare ? `${reached} ${tooRare}` : reached;
  }

  showNotes(legal) {
    const { names, hasFiles } = this.about;
    const { made, next } = this.notes.at(this.calls, legal);
    for (const [call, rows] of next.entries()) markMeaning(the("#box").children[call], rows);
    const madeNames = this.calls.map((call) => names[call]);
    the("#meanings tbody").replaceChildren(...madeRows(made, madeNames, this.dealer));

    const rows = notedRows(addMeanings(the("#next"), next, names), names);
    const silent = legal.includes(true) && next.every((found) => !found.length);
    the("#noted tbody").replaceChildren(...rows);
    the("#notes h2").textContent = hasFiles ? "Other calls in the notes" : "What the calls mean";
    the("#notes h2").hidden = hasFiles && silent;
    the("#silent").hidden = !silent;
    the("#underlined").hidden = !next.some((found) => found.length);
    the("#notes").hidden = !rows.length && !silent;
  }

  showArchive(ended) {
    const { about, archive, calls } = this;
    const found = archive.at(calls, !this.poolsSeats(calls));
    the("#keep-passes").checked = this.keepPasses;
    the("#reached").textContent = this.reached(found, ended);
    the("#left-out").hidden = about.least === 1;
    the("#left-out").textContent =
      `To stay small, this page leaves out the rarest lines: it follows one only while ` +
      `${about.least} or more auctions share it. The figures that it shows are exact.`;

    the("#next tbody").replaceChildren(...nextRows(found, about));
    the("#next").hidden = !found.next.size;
    const tallies = [...found.next.values()];
    const hasImps = tallies.some(({ imps }) => imps.boards);
    the("#next").classList.toggle("no-hands", !tallies.some(({ sums }) => sums[0]));
    the("#next").classList.toggle("with-imps", hasImps);
    the("#about-imps").hidden = !hasImps;
    the("#onward").hidden = !found.total;
    the("#contracts").replaceChildren(...contractItems(found, about.contracts, CONTRACTS));
    const boards = archive.examples(found.rows, EXAMPLES).map((row) => archive.board(row));
    the("#examples").replaceChildren(...boards.map((board) => boardCard(board, about)));
  }
}

async function load() {
  const packed = Object.entries(JSON.parse(the("#data").textContent));
  const unpacked = packed.map(async ([name, text]) => [name, await unpack(text)]);
  const { about: aboutBytes, ...buffers } = Object.fromEntries(await Promise.all(unpacked));
  const about = JSON.parse(new TextDecoder().decode(aboutBytes));
  return new Explorer(about, new Archive(buffers, about));
}

load().catch((error) => say(`This page is damaged, or the browser is too old: ${error.message}`));
