// People know a setting by its control's label, and the core by its name in a link.

import { createContext } from "preact";

/** Gives nothing for a name that no control has. */
export type LabelOf = (name: string) => string | undefined;

/** A screen with controls provides this, so that any refusal inside it can use their labels. */
export const ParamLabels = createContext<LabelOf>(() => undefined);
