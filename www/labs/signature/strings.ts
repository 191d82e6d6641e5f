import type { Mistake, Rejection, Scheme } from "#core";
import { bilingual } from "../../i18n/language";
import type { LabText } from "../../lab-kit/page";

const SCHEME = { standard: "Standard Webhooks", stripe: "Stripe", github: "GitHub" };

export const labText = bilingual<LabText>(
  {
    title: "Signature bench",
    presets: {},
    params: {
      scheme: { label: "Scheme", choices: SCHEME },
      secret: { label: "Shared secret" },
      body: { label: "Body, byte for byte" },
      header: { label: "Signature header" },
      id: { label: "webhook-id" },
      timestamp: { label: "webhook-timestamp" },
      now: { label: "The receiver's clock (Unix seconds)" },
    },
    metrics: { valid: "valid" },
  },
  {
    title: "Banco delle firme",
    presets: {},
    params: {
      scheme: { label: "Schema", choices: SCHEME },
      secret: { label: "Segreto condiviso" },
      body: { label: "Body, byte per byte" },
      header: { label: "Header della firma" },
      id: { label: "webhook-id" },
      timestamp: { label: "webhook-timestamp" },
      now: { label: "Orologio del ricevente (secondi Unix)" },
    },
    metrics: { valid: "valida" },
  },
);

export const text = bilingual(
  {
    heading: "Is this webhook genuine? If not, what went wrong?",
    received: "What arrived",
    check: "The check",
    presentTime: "Use the present time",
    privacy: "What you paste stays in this tab. It enters no link and is not saved.",
    tryThis: "Try:",
    experiments: {
      tamper: "Change one character",
      reserialise: "Re-serialise the JSON",
      replay: "Replay 10 minutes later",
      rotate: "Two signatures",
    },
    sign: "Sign as the provider",
    valid: "Valid",
    refused: "Refused",
    accepted: {
      standard: "Whoever signed these exact bytes knows the secret, and did so recently.",
      stripe:
        "Whoever signed these exact bytes knows the secret, and the timestamp has not expired.",
      github:
        "Whoever signed these bytes knows the secret. No time is signed, so a replay passes too.",
    } satisfies Record<Scheme, string>,
    rejections: {
      "empty-secret": "The secret is empty, so anyone could sign.",
      "malformed-secret":
        "In this scheme the secret is base64 after `whsec_`, and this one is not.",
      "no-signature": "The header holds no signature in this scheme's format.",
      "malformed-timestamp": "The timestamp is missing, or is not a whole number of seconds.",
      mismatch:
        "No signature matches: what was signed, or the secret, is not what the sender used.",
      "too-old":
        "The signature is genuine, but too old by the receiver's clock: it could be a replay.",
      "too-new": "The signature is genuine, but dated too far ahead of the receiver's clock.",
    } satisfies Record<Rejection, string>,
    mistakes: {
      reserialised:
        "The JSON was re-serialised: the signature fits it with other spacing. Verify the raw bytes, before parsing.",
      "body-ends": "The body gained or lost white space at an end, such as a final line break.",
      "line-endings": "The line endings changed between CRLF and LF after signing.",
      "secret-not-decoded":
        "The sender used the secret as text. This scheme first decodes the base64 after `whsec_`.",
      "other-scheme": "This header is in another scheme's format. Choose that scheme.",
    } satisfies Record<Mistake, string>,
    signedString: "The signed string",
    signs: {
      standard: "`id.timestamp.body`",
      stripe: "`timestamp.body`",
      github: "the body alone",
    },
    keys: {
      standard: "keyed with the decoded base64 after `whsec_`",
      stripe: "keyed with the whole secret, `whsec_` included",
      github: "keyed with the secret's text",
    },
    compare: "Compare with the header",
    constantTime: "in constant time; one match is enough",
    clock: "Check the time",
    undated: "no signed timestamp to check",
    ago: (span: string) => `signed ${span} ago`,
    ahead: (span: string) => `dated ${span} ahead`,
    tooOld: "too old",
    future: "future",
  },
  {
    heading: "Questo webhook è autentico? Se no, che cosa è andato storto?",
    received: "Che cosa è arrivato",
    check: "La verifica",
    presentTime: "Usa l'ora attuale",
    privacy: "Ciò che incolli resta in questa scheda: non entra nei link e non viene salvato.",
    tryThis: "Prova:",
    experiments: {
      tamper: "Cambia un carattere",
      reserialise: "Riserializza il JSON",
      replay: "Replay dopo 10 minuti",
      rotate: "Due firme",
    },
    sign: "Firma come il provider",
    valid: "Valida",
    refused: "Rifiutata",
    accepted: {
      standard: "Chi ha firmato proprio questi byte conosce il segreto, e lo ha fatto da poco.",
      stripe:
        "Chi ha firmato proprio questi byte conosce il segreto, e il timestamp non è scaduto.",
      github:
        "Chi ha firmato questi byte conosce il segreto. L'ora non è firmata, quindi passa anche un replay.",
    },
    rejections: {
      "empty-secret": "Il segreto è vuoto, quindi potrebbe firmare chiunque.",
      "malformed-secret": "In questo schema il segreto è base64 dopo `whsec_`, e questo non lo è.",
      "no-signature": "L'header non contiene firme nel formato di questo schema.",
      "malformed-timestamp": "Il timestamp manca, o non è un numero intero di secondi.",
      mismatch:
        "Nessuna firma corrisponde: la stringa firmata o il segreto non sono quelli del mittente.",
      "too-old":
        "La firma è autentica, ma troppo vecchia per l'orologio del ricevente: può essere un replay.",
      "too-new":
        "La firma è autentica, ma è datata troppo avanti rispetto all'orologio del ricevente.",
    },
    mistakes: {
      reserialised:
        "Il JSON è stato riserializzato: la firma torna con un'altra spaziatura. Verifica i byte grezzi, prima del parsing.",
      "body-ends":
        "Il body ha perso o guadagnato spazi a un estremo, per esempio un a capo finale.",
      "line-endings": "Dopo la firma gli a capo sono cambiati tra CRLF e LF.",
      "secret-not-decoded":
        "Il mittente ha usato il segreto come testo. Questo schema decodifica prima il base64 dopo `whsec_`.",
      "other-scheme": "Questo header è nel formato di un altro schema. Scegli quello.",
    },
    signedString: "La stringa firmata",
    signs: { standard: "`id.timestamp.body`", stripe: "`timestamp.body`", github: "solo il body" },
    keys: {
      standard: "la chiave è il base64 dopo `whsec_`, decodificato",
      stripe: "la chiave è tutto il segreto, `whsec_` compreso",
      github: "la chiave è il testo del segreto",
    },
    compare: "Confronto con l'header",
    constantTime: "a tempo costante; ne basta una giusta",
    clock: "Controllo dell'ora",
    undated: "nessun timestamp firmato da controllare",
    ago: (span) => `firmato ${span} fa`,
    ahead: (span) => `datato ${span} nel futuro`,
    tooOld: "troppo vecchio",
    future: "futuro",
  },
);
