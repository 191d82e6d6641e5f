import "./glossary.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { text } from "#messages/course";
import { text as glossaryText } from "#messages/glossary";
import { Dialog } from "../../ui/Dialog";
import { Icon, IconButton } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";

export function GlossaryButton({ iconOnly }: { iconOnly?: boolean }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      {iconOnly ? (
        <IconButton icon="book" label={text().glossary} onClick={() => setOpen(true)} />
      ) : (
        <button type="button" class="button" onClick={() => setOpen(true)}>
          <Icon name="book" />
          {text().glossary}
        </button>
      )}
      {open && (
        <Dialog title={text().glossary} class="drawer" onClose={() => setOpen(false)}>
          <dl class="glossary">
            {Object.values(glossaryText()).map(({ term, meaning }) => (
              <div key={term}>
                <dt>
                  <Prose text={term} />
                </dt>
                <dd>
                  <Prose text={meaning} />
                </dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
