import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { text } from "#messages/course";
import { text as glossaryText } from "#messages/glossary";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";

export function GlossaryButton(): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button glossary-button" onClick={() => setOpen(true)}>
        <Icon name="book" />
        {text().glossary}
      </button>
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
