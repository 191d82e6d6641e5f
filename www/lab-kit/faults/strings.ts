import type { Fault } from "#core";
import { counted, number } from "../../i18n/format";
import { bilingual } from "../../i18n/language";

const faultsEn = (count: number): string => counted(count, "fault", "faults");
const faultsIt = (count: number): string => counted(count, "guasto", "guasti");

export const text = bilingual(
  {
    storyHeading: "Click a message or a step to make it fail. What happens next?",
    noFaults: "No fault yet, and none strikes by chance here. Click any row with a lightning bolt.",
    lift: (fault: string) => `Remove this fault: ${fault}`,
    unreached: "never reached",
    notStarted: "Not started yet.",
    running: "Still running…",
    holds: "Every property holds in this run.",

    breakIt: "Break it",
    breakHeading: "Try every combination of faults. Which designs survive?",
    faultsMax: "Faults, at most",
    design: "Design",
    search: "Search",
    onScreen: (letter: string) => `Your side ${letter}`,
    breaksWith: (count: number) =>
      count ? `Breaks with ${faultsEn(count)}` : "Breaks with no fault",
    notBroken: "No violation",
    runs: (runs: number) => counted(runs, "run", "runs"),
    cutShort: "cut short at the limit",
    survived: (letter: string, runs: number, faults: number) =>
      `Side ${letter}: [good:no violation] in ${counted(runs, "run", "runs")} with up to ${faultsEn(faults)}.`,
    survivedSoFar: (letter: string, runs: number) =>
      `Side ${letter}: no violation in ${number(runs)} runs, but the search was cut short at its limit.`,
    fell: (letter: string, faults: number) =>
      `Side ${letter} [bad:breaks] with ${faults ? faultsEn(faults) : "no fault at all"}.`,
    openCell: "Open a marked cell to watch its shortest failure.",
    notProof: "A search of one small case is evidence, not proof.",

    puzzles: "Puzzles",
    puzzleHeading: "Now you are the network. Can you break the design?",
    goal: (par: number, goal: string) =>
      `You have ${par === 1 ? "one fault" : faultsEn(par)}: ${goal}`,
    par: (par: number) => `Par ${number(par)}`,
    hint: "Hint",
    solution: "Show a solution",
    clear: "Clear faults",
    nextPuzzle: "Next puzzle",
    solvedMark: "solved",
    solved: "[good:Solved] at par: no shorter way exists.",
    overPar: (used: number, par: number) =>
      `[good:Broken], with ${faultsEn(used)}. It can be done with ${number(par)}.`,
    otherProperty: "Something broke, but not what the puzzle asks for.",
    notYet: "The design survived that. Try another place.",
    kindHints: {
      lose: "Lose a message.",
      delay: "Delay a message past its timeout.",
      duplicate: "Duplicate a message.",
      reorder: "Hold a message back, so that another overtakes it.",
      crash: "Crash between two steps.",
      "walk-away": "Crash between two steps, and let the customer walk away.",
    } satisfies Record<Fault, string>,
    placeHint: (event: string) => `Look here. ${event}`,
  },
  {
    storyHeading: "Clicca un messaggio o un passo per farlo fallire. Che cosa succede dopo?",
    noFaults:
      "Ancora nessun guasto, e qui non ne capitano per caso. Clicca una riga con il fulmine.",
    lift: (fault) => `Togli questo guasto: ${fault}`,
    unreached: "mai raggiunto",
    notStarted: "Non ancora partito.",
    running: "Ancora in corso…",
    holds: "In questa esecuzione tutte le proprietà reggono.",

    breakIt: "Rompilo",
    breakHeading: "Proviamo ogni combinazione di guasti. Quali soluzioni resistono?",
    faultsMax: "Guasti, al massimo",
    design: "Soluzione",
    search: "Ricerca",
    onScreen: (letter) => `Il tuo lato ${letter}`,
    breaksWith: (count) => (count ? `Si rompe con ${faultsIt(count)}` : "Si rompe senza guasti"),
    notBroken: "Nessuna violazione",
    runs: (runs) => counted(runs, "esecuzione", "esecuzioni"),
    cutShort: "interrotta al limite",
    survived: (letter, runs, faults) =>
      `Lato ${letter}: [good:nessuna violazione] in ${counted(runs, "esecuzione", "esecuzioni")} con al massimo ${faultsIt(faults)}.`,
    survivedSoFar: (letter, runs) =>
      `Lato ${letter}: nessuna violazione in ${number(runs)} esecuzioni, ma la ricerca si è fermata al suo limite.`,
    fell: (letter, faults) =>
      `Il lato ${letter} [bad:si rompe] ${faults ? `con ${faultsIt(faults)}` : "anche senza guasti"}.`,
    openCell: "Apri una cella segnata per vedere il suo fallimento più breve.",
    notProof: "Cercare in un caso piccolo dà un indizio, non una dimostrazione.",

    puzzles: "Sfide",
    puzzleHeading: "Ora la rete sei tu. Riesci a rompere questa soluzione?",
    goal: (par, goal) => `Hai ${par === 1 ? "un solo guasto" : faultsIt(par)}: ${goal}`,
    par: (par) => `Minimo ${number(par)}`,
    hint: "Suggerimento",
    solution: "Mostra come si fa",
    clear: "Togli i guasti",
    nextPuzzle: "Prossima sfida",
    solvedMark: "risolta",
    solved: "[good:Risolta] con il minimo: non c'è una via più breve.",
    overPar: (used, par) => `[good:Rotta], con ${faultsIt(used)}. Si può fare con ${number(par)}.`,
    otherProperty: "Qualcosa si è rotto, ma non quello che chiede la sfida.",
    notYet: "La soluzione ha retto. Prova in un altro punto.",
    kindHints: {
      lose: "Perdi un messaggio.",
      delay: "Ritarda un messaggio oltre il timeout.",
      duplicate: "Duplica un messaggio.",
      reorder: "Trattieni un messaggio, così un altro lo sorpassa.",
      crash: "Provoca un crash tra due passi.",
      "walk-away": "Provoca un crash tra due passi, e lascia che il cliente se ne vada.",
    },
    placeHint: (event) => `Guarda qui. ${event}`,
  },
);
