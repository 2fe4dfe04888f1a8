import { html } from '../../../lib/html.js';
import { Loaded } from '../../../lib/ui.js';

/** A query that runs as it is, on the first view: its open tickets where it has such a flag, and else all. */
export function exampleOn(views) {
  const view = views.find((each) => each.columns?.length);
  if (!view) return undefined;
  const [id = view.columns[0], title, open] = [/^(ticket_)?id$/i, /^(title|name|summary)$/i, /^is_open$/i].map((like) => view.columns.find(({ name }) => like.test(name)));
  const lines = [`SELECT t.${id.name} AS subject${title ? `, t.${title.name}` : ''}`, `FROM ${view.name} t`, `WHERE {{subject t.${id.name}}}`];
  if (open) lines.push(`  AND t.${open.name} = ${/bool/i.test(open.type) ? 'TRUE' : 1}`);
  return { tag: open ? 'open' : 'found', title: `${open ? 'Still open' : 'Found'}: {${title?.name ?? 'subject'}}`, data: view.data, sql: lines.join('\n') };
}

const View = ({ view, open }) => html`<details open=${open}>
  <summary><code>${view.name}</code>${view.data && html` <small>in ${view.data}</small>`}</summary>
  <p class="muted">${view.error ?? view.description}</p>
  <dl>${view.columns?.map((column) => html`
    <dt><code>${column.name}</code> <small>${column.type?.toLowerCase()}</small></dt>
    ${column.description && html`<dd><small>${column.description}</small></dd>`}`)}</dl>
</details>`;

const PLACEHOLDERS = {
  '{{subject t.id}}': 'In WHERE: narrows the query to an event’s ticket.',
  '{{hours_ago 4}}': 'A time to compare with; also days_ago and business_days_ago.',
  ':now': 'The time of the run.',
};

export const Views = ({ views }) => html`<aside class="views stack tight" aria-label="What a query can read" tabindex="0">
  <h3>Views and columns</h3>
  <${Loaded} of=${views}>${({ items }) => (items.length
    ? items.map((view, i) => html`<${View} view=${view} open=${i === 0} />`)
    : html`<p class="muted">The host's data lists no views.</p>`)}<//>
  <h3>Placeholders</h3>
  <dl>${Object.entries(PLACEHOLDERS).map(([text, meaning]) => html`<dt><code>${text}</code></dt><dd><small>${meaning}</small></dd>`)}</dl>
</aside>`;
