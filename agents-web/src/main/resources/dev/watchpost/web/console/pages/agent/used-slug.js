import { html, useContext } from '../../lib/html.js';
import { api, Directory, path, useLoader } from '../../lib/api.js';
import { Notice } from '../../lib/ui.js';

/** Warns that a new agent's slug is taken, or was a deleted agent's, whose tags and memory it would get. */
export function UsedSlug({ slug = '' }) {
  const wanted = slug.trim();
  const holder = useContext(Directory).get(wanted);
  const history = useLoader(wanted, async () => wanted && api('GET', path`agents/${wanted}/versions?limit=1`));
  if (holder) return html`<${Notice} tone="warn"><p>The ${holder.kind} ${holder.name} has this slug. Choose another.</p><//>`;
  return history.data?.items?.length > 0 && html`<${Notice} tone="warn">
    <p>A deleted agent had this slug. The new one inherits its memory and its tags, so it will not alert on what that one did.</p>
  <//>`;
}
