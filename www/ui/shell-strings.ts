import { bilingual } from "../i18n/language";

export const text = bilingual(
  {
    sections: "Sections",
    lightTheme: "Light theme",
    darkTheme: "Dark theme",
    offline: "Download for offline use",
    present: "Presenter mode",
    stopPresenting: "Leave presenter mode",
    badLink: "This link cannot be opened",
    startOver: "Open with the defaults",
    refused: "These settings cannot run",
    failed: "Riprova could not run",
    failedAdvice:
      "It needs WebAssembly and Web Workers. Reload the page, or try a recent browser that does not block them.",
  },
  {
    sections: "Sezioni",
    lightTheme: "Tema chiaro",
    darkTheme: "Tema scuro",
    offline: "Scarica per usarlo offline",
    present: "Modalità presentazione",
    stopPresenting: "Esci dalla presentazione",
    badLink: "Questo link non si può aprire",
    startOver: "Apri con i valori predefiniti",
    refused: "Con queste impostazioni non si può simulare",
    failed: "Riprova non è riuscito a partire",
    failedAdvice:
      "Servono WebAssembly e i Web Worker. Ricarica la pagina, oppure prova con un browser recente che non li blocchi.",
  },
);
