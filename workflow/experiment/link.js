// What the address says: who this is, and which sequences they may get.

// Nothing that a spreadsheet would run, and no placeholder that a recruitment site has left unfilled.
const ID = /^[A-Za-z0-9][\w.@+-]{0,99}$/;
const NUMBER = /^0*[1-9]\d{0,8}$/;

// Null if it names nobody.
function readLink(parameters) {
  const given = (name) => (parameters.get(name) ?? "").trim();
  const [number, id, level] = [given("subject"), given(STUDY.id_from), STUDY.group_by ? given(STUDY.group_by) : ""];
  const group = STUDY.groups.findIndex(({ name }) => name.toLowerCase() === level.toLowerCase());
  if (!(number || id) || (number && !NUMBER.test(number)) || (id && !ID.test(id)) || (level && group < 0)) return null;
  // A browser that a program drives says so, and its answers must never count as a person's.
  const source = navigator.webdriver || parameters.has("rehearsal") ? "simulated" : "human";
  return { number: Number(number) || null, id, group: level ? group : null, source };
}

// Sequences are numbered from 1, and start again after the last.
async function dealSequence(link, code) {
  const numbers = STUDY.sequences.map((_, index) => index + 1);
  if (link.number) return numbers[(link.number - 1) % numbers.length];
  const pool = numbers.filter((number) => link.group === null || STUDY.sequences[number - 1].group === link.group);
  const turn = await nextTurn(`${link.source}_${link.group ?? "all"}`, code);
  return pool[(turn ?? drawnFor(link.id, pool.length)) % pool.length];
}

// A whole number below `count`, from the config's seed and this text.
function drawnFor(text, count) {
  running.randomization.setSeed(`${STUDY.seed} ${text}`);
  return running.randomization.randomInt(0, count - 1);
}

// A person's group is a fact about them, so a sequence that was dealt to them cannot give it.
function groupOf(link, sequence) {
  const group = link.number ? STUDY.sequences[sequence - 1].group : link.group;
  return STUDY.groups[group]?.cell ?? "";
}
