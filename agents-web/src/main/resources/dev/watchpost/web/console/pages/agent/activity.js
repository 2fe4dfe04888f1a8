import { html } from '../../lib/html.js';
import { path } from '../../lib/api.js';
import { sentence, words } from '../../lib/format.js';
import { Card, Chip, Empty, Paged, RunLink, Time } from '../../lib/ui.js';

const Item = ({ item }) => html`<li>
  <span class="kind">${words(item.kind)}</span>
  <span class="grow">${item.runId ? html`<${RunLink} id=${item.runId}>${sentence(item.text)}<//>` : item.text}</span>
  ${item.state && html`<${Chip} value=${item.state} />`}
  <${Time} at=${item.time} />
</li>`;

export default function Activity({ agent }) {
  const empty = html`<${Empty} title="Nothing yet">Its runs, alerts and changes will show here.<//>`;
  return html`<${Card} title="Activity" flush>
    <${Paged} resource=${path`agents/${agent.slug}/activity`} size=${15} refresh=${10} empty=${empty}>
      ${(items) => html`<ul class="list">${items.map((item) => html`<${Item} item=${item} />`)}</ul>`}
    <//>
  <//>`;
}
