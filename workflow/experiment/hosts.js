// Where files go, and who counts the subjects: JATOS, DataPipe, or the lab's own server.
const PATIENCE_MS = 20_000;

function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

// A redirect would turn a POST into a GET, and its answer would pass for a receipt.
function request(address, query, options = {}) {
  const url = new URL(address, location.href);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return fetch(url, { redirect: "error", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS), ...options });
}

const OWN_SERVER = {
  async upload(session) {
    const response = await request(STUDY.send_to, { file: session.fileName() }, { method: "POST", body: session.csv() });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
  },
  async turn(counter, session) {
    return (await (await request(STUDY.send_to, { counter, session })).json()).turn;
  },
};

const JATOS = {
  upload: (session) => jatos.uploadResultFile(session.csv(), session.fileName()),
  // JATOS refuses a change to the batch's session if another subject has just made one.
  async turn(counter, session, tries = 8) {
    const turn = jatos.batchSession.get(counter) ?? 0;
    try {
      await jatos.batchSession.set(counter, turn + 1);
      return turn;
    } catch (error) {
      if (tries === 1) throw error;
      await sleep(300);
      return JATOS.turn(counter, session, tries - 1);
    }
  },
};

const DATAPIPE = {
  // It never replaces a file, so each block's has a new name. One that is already there has arrived.
  async upload(session) {
    const filename = session.fileName(`_${session.state.code}_part-${session.state.blocks.length}`);
    const body = JSON.stringify({ experimentID: STUDY.datapipe_id, filename, data: session.csv() });
    const response = await request(STUDY.datapipe_url, {}, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (response.ok) return;
    const { error } = await response.json();
    if (!error?.endsWith("FILE_EXISTS")) throw new Error(`DataPipe answered ${error}`);
  },
};

const HOST = { "": null, jatos: JATOS, datapipe: DATAPIPE };
const host = Object.hasOwn(HOST, STUDY.send_to) ? HOST[STUDY.send_to] : OWN_SERVER;

// How many came before this subject, or null if the host does not say.
async function nextTurn(counter, session) {
  const turn = await host?.turn?.(counter, session).catch(() => null);
  return Number.isInteger(turn) && turn >= 0 ? turn : null;
}

async function addressParameters() {
  if (host !== JATOS) return new URLSearchParams(location.search);
  await new Promise((resolve) => jatos.onLoad(resolve));
  return new URLSearchParams(jatos.urlQueryParameters);
}

// Two studies of one name can share a server. JATOS gives each run another folder.
function studyPlace() {
  return host === JATOS ? `jatos-${jatos.studyId}` : new URL(".", location.href).pathname;
}
