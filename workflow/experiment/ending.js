// The last screens: handing in the file, and the way back to a recruitment site.
const RETRY_MS = 10_000;

function isAddress(completion) {
  return /^https?:\/\//.test(completion);
}

// For "finished", "declined" or "failed_check".
function completionHtml(outcome) {
  const completion = STUDY.completion[outcome];
  if (!completion) return "";
  if (isAddress(completion)) return `<p><a href="${escaped(completion)}">${say(TEXTS.completion_link)}</a></p>`;
  return line(TEXTS.completion_code, { code: `<code>${escaped(completion)}</code>` });
}

// Only once nothing is left to hand in.
async function leave(outcome, screen = outcome) {
  const completion = STUDY.completion[outcome];
  showMessage(screen, line(TEXTS[screen]) + (completion ? completionHtml(outcome) : line(TEXTS.close)));
  // JATOS's own end page may lead to payment, so only a subject who has finished is sent there.
  if (host === JATOS) await jatos.endStudy(outcome === "finished", outcome, outcome === "finished" && !completion);
  if (isAddress(completion)) location.assign(completion);
}

function offerFile(screen, session, after) {
  showMessage(screen, `${line(TEXTS[screen])}<p>${button("save", TEXTS.save)}</p>${after}`);
  onClick("#save", () => session.download());
}

// Of a subject who has finished, or who stops at a break. Those who stop keep their blocks, to go on later.
async function handIn(session, mayDownload) {
  const after = session.isFinished ? completionHtml("finished") : line(TEXTS.stopped);
  if (!host) {
    offerFile("saved", session, after);
    if (mayDownload) session.download();
    return;
  }
  offerFile("sending", session, "");
  if (!(await session.send())) {
    const cause = session.state.shared.source === "simulated" ? `<p><small>${escaped(session.failure)}</small></p>` : "";
    offerFile("not_sent", session, after + cause);
    do await Promise.race([sleep(RETRY_MS), new Promise((resolve) => addEventListener("online", resolve, { once: true }))]);
    while (!(await session.send()));
  }
  if (!session.isFinished) return showMessage("sent", line(TEXTS.sent) + after);
  session.forgetAnswers();
  await leave("finished", "sent");
}

// For the experimenter, at index.html?stored: every file that this browser still holds.
function showStored() {
  const sessions = Session.all().filter((session) => session.hasAnswers);
  const rows = sessions.map(({ state }, index) => {
    const cells = [sessions[index].fileName(), state.shared.started, `${state.blocks.length} of ${state.shared.blocks_in_all} blocks`];
    return `<tr>${cells.map((cell) => `<td>${escaped(cell)}</td>`).join("")}
      <td><button class="jspsych-btn" data-save="${index}">Save</button><button class="jspsych-btn" data-erase="${index}">Erase</button></td></tr>`;
  });
  showMessage("stored", `<p>This browser holds ${sessions.length} file(s) of this study.</p><table>${rows.join("")}</table>`);
  onClick("[data-save]", ({ dataset }) => sessions[dataset.save].download());
  onClick("[data-erase]", ({ dataset }) => {
    if (!confirm(`Erase ${sessions[dataset.erase].fileName()} from this browser?`)) return;
    sessions[dataset.erase].remove();
    showStored();
  });
}
