// One person's finished blocks: kept in the browser against a reload, and saved or sent as one CSV file.
// They are kept as lines of that file, under its own header, so a rebuilt page cannot give them other names.
const STORED = `conflearn session ${STUDY.name} `;

class OpenElsewhere extends Error {}
class NoStorage extends Error {}

function store(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    throw new NoStorage();
  }
}

// It tells sessions apart, so it must differ wherever the seed and the link are the same.
function newCode() {
  return 1e8 + (crypto.getRandomValues(new Uint32Array(1))[0] % 9e8);
}

class Session {
  static of(link) {
    return new Session(`${STORED}${studyPlace()} ${link.source} ${link.number ?? ""} ${link.id}`);
  }

  // A full store should stop the study at its start, and not after a block.
  static checkRoom(characters) {
    store("conflearn room", " ".repeat(characters));
    localStorage.removeItem("conflearn room");
  }

  static all() {
    return Object.keys(localStorage).filter((key) => key.startsWith(STORED)).sort().map((key) => new Session(key));
  }

  constructor(key) {
    this.key = key;
    try {
      this.lastSeen = localStorage.getItem(key);
    } catch {
      throw new NoStorage();
    }
    this.state = JSON.parse(this.lastSeen); // null until someone has consented
    this.sending = Promise.resolve();
    this.waiting = null; // an upload that has not yet begun, and will take the newest file
    this.failure = "";
  }

  get isFinished() {
    return this.state.blocks.length === this.state.shared.blocks_in_all;
  }

  get hasAnswers() {
    return Boolean(this.state?.blocks.length);
  }

  get isCurrent() {
    return this.state.design === STUDY.sequences[this.state.shared.sequence - 1]?.design;
  }

  // `shared` has the columns that are the same on every row.
  begin(code, shared) {
    const { design } = STUDY.sequences[shared.sequence - 1];
    const header = [SEQUENCE.header, ...STUDY.answer_columns].join(",");
    const facts = { started: new Date().toISOString().replace(/\.\d+/, ""), blocks_in_all: SEQUENCE.blocks.length, check_attempts: 0 };
    this.state = { code, design, header, shared: { ...shared, ...facts }, blocks: [], attempt: 0, stage: "instructions" };
    this.keep();
  }

  // Makes way for a newcomer with the same link. The earlier answers stay until they have been sent.
  setAside() {
    const earlier = new Session(`${this.key} earlier ${this.state.code}`);
    earlier.state = this.state;
    if (earlier.hasAnswers) {
      earlier.keep();
      if (host) earlier.send().then((arrived) => arrived && earlier.remove());
    }
    this.state = null;
  }

  beginBlock() {
    this.state.attempt += 1;
    this.keep();
  }

  finishBlock(answers) {
    const { lines } = SEQUENCE.blocks[this.state.blocks.length];
    const cells = (answer) => STUDY.answer_columns.map((name) => ({ ...answer, block_attempt: this.state.attempt })[name] ?? "");
    this.state.blocks.push(answers.map((answer, index) => [lines[index], ...cells(answer)].join(",")));
    this.state.attempt = 0;
    this.keep();
    if (host && !this.isFinished) this.send();
  }

  reach(stage) {
    this.state.stage = stage;
    this.keep();
  }

  // Leaves only that this link is done, and when it began.
  forgetAnswers() {
    if (localStorage.getItem(this.key) !== this.lastSeen) return;
    this.state = { stage: "sent", blocks: [], shared: { started: this.state.shared.started } };
    this.keep();
  }

  // A tab never writes over what another has written since it last looked.
  keep() {
    if (localStorage.getItem(this.key) !== this.lastSeen) throw new OpenElsewhere();
    const text = JSON.stringify(this.state);
    store(this.key, text);
    this.lastSeen = text;
  }

  remove() {
    localStorage.removeItem(this.key);
  }

  fileName(ending = "") {
    const { subject, source } = this.state.shared;
    return `${STUDY.name}_subject-${subject}${ending}${source === "simulated" ? "_simulated" : ""}.csv`;
  }

  csv() {
    const { subject, ...others } = this.state.shared;
    const header = ["subject", this.state.header, ...Object.keys(others)];
    const rows = this.state.blocks.flat().map((cells) => [subject, cells, ...Object.values(others)]);
    return [header, ...rows].map((row) => `${row.join(",")}\n`).join("");
  }

  download() {
    const href = URL.createObjectURL(new Blob([this.csv()], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: this.fileName() }).click();
  }

  // Gives whether the file arrived. Files go one at a time, so that an older one cannot replace a newer.
  send() {
    this.waiting ??= this.sending = this.sending.then(async () => {
      this.waiting = null;
      try {
        if (this.hasAnswers) await host.upload(this);
        return true;
      } catch (error) {
        this.failure = String(error);
        return false;
      }
    });
    return this.waiting;
  }
}
