// Find claims by a figure, a paper, a dataset, or a question in plain words.
const FILLER = new Set(
  ("a about an and any are at be by can claim claims did do does for from has have how i in is it its of on or " +
    "paper really that the their them there they this to was were what when which who why with").split(" "),
);
const SAME = {
  sure: "confidence", confident: "confidence", certain: "confidence", unsure: "confidence", people: "subject",
  human: "subject", humans: "subject", participants: "subject", jump: "change", jumps: "change", notice: "detect", notices: "detect",
  follow: "track", follows: "track", ideal: "observer", bayesian: "observer", optimal: "observer", rts: "rt",
};

// "Fig. 4B" and "figure 4b" give "fig4b"; "S1 Fig" and "Fig S1" give "figs1".
function words(text) {
  return text.toLowerCase()
    .replace(/\b(s\d)\s*fig(?:ure)?\b|\bfig(?:ure)?s?\.?\s*(s?\d)/g, "fig$1$2")
    .replace(/\b(?:reaction|response)[ -]times?\b/g, "rt")
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word && !FILLER.has(word))
    .map((word) => (Object.hasOwn(SAME, word) ? SAME[word] : word))
    .map((word) => (/\d/.test(word) ? word : word.replace(/(?<=...)(ions?|ing|ed|es|e|s)$/, "")));
}

// Those that have every word; failing that, those that have the most, if that is at least half.
function matching(claims, question) {
  const wanted = [...new Set(words(question))];
  const scores = claims.map((claim) => {
    claim.words ??= words(claim.dataset.words);
    return wanted.filter((word) => claim.words.some((own) => own.startsWith(word))).length;
  });
  const isId = (claim) => question.includes(".") && claim.id.startsWith(question.trim());
  if (claims.some(isId)) return claims.filter(isId);
  const needed = Math.max(...scores, wanted.length / 2);
  return claims.filter((_, index) => scores[index] >= needed);
}
