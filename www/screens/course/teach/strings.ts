import { bilingual } from "../../../i18n/language";

export const text = bilingual(
  {
    title: "For instructors",
    plan: (minutes: number) => `A ${minutes}-minute lesson`,
    minute: "Minutes",
    show: "Show",
    note: "In class",
    projector: "At the projector",
    projectorNote:
      "Presenter mode enlarges the page and hides each answer until you reveal it. A clicker, the arrows or the space bar run a step, reveal it and move on.",
    present: "Start presenting",
    offlineTitle: "With bad Wi-Fi",
    offlineNote:
      "Riprova is one file. Save it and open it from a laptop or a USB stick: only the live lab needs a server.",
    offline: "Download for offline use",
    paper: "On paper",
    paperNote:
      "Each seed gives other figures, and the answer key is computed for yours. It goes into the plans' links too.",
    seed: "Seed",
    worksheet: "Worksheet",
    answers: "Answer key",
    print: "Print",
    name: "Name",
    instructions: (seed: number) =>
      `Open Riprova and add \`#/course?seed=${seed}\` to its address. Tick your prediction before you run each step, then note what each side shows.`,
    computed: (seed: number, runs: number) =>
      `Computed for seed ${seed}. Closing questions give each option's mean over ${runs} seeds from that one on.`,
  },
  {
    title: "Per chi insegna",
    plan: (minutes) => `Una lezione di ${minutes} minuti`,
    minute: "Minuti",
    show: "Da mostrare",
    note: "In aula",
    projector: "Al proiettore",
    projectorNote:
      "La modalità presentazione ingrandisce la pagina e nasconde ogni risposta finché non la sveli. Con il telecomando, le frecce o la barra spaziatrice avvii un passo, lo sveli e vai avanti.",
    present: "Inizia a presentare",
    offlineTitle: "Se il Wi-Fi non va",
    offlineNote:
      "Riprova è un solo file. Salvalo e aprilo dal portatile o da una chiavetta: solo il laboratorio dal vivo ha bisogno di un server.",
    offline: "Scarica per usarlo offline",
    paper: "Su carta",
    paperNote:
      "Ogni seed dà numeri diversi, e le soluzioni sono calcolate per il tuo. Vale anche per i link delle scalette.",
    seed: "Seed",
    worksheet: "Scheda di lavoro",
    answers: "Soluzioni",
    print: "Stampa",
    name: "Nome",
    instructions: (seed) =>
      `Apri Riprova e aggiungi \`#/course?seed=${seed}\` al suo indirizzo. Segna la tua previsione prima di avviare ogni passo, poi annota che cosa mostra ciascun lato.`,
    computed: (seed, runs) =>
      `Calcolate per il seed ${seed}. Le domande finali riportano la media di ogni opzione su ${runs} seed a partire da quello.`,
  },
);
