import { html } from '../lib/html.js';
import { sentence, shortIds } from '../lib/format.js';
import { AgentLink, Card, Empty, Paged, PageHeader, Table, Time } from '../lib/ui.js';

const COLUMNS = [
  ['Change', (entry) => html`${sentence(entry.action)} ${entry.target !== entry.agent && html`<code class="muted" title=${entry.target}>${shortIds(entry.target)}</code>`}`],
  ['Agent', (entry) => entry.agent && html`<${AgentLink} slug=${entry.agent} />`],
  ['By', (entry) => entry.author],
  ['When', (entry) => html`<${Time} at=${entry.time} />`],
];

export default () => html`
  <${PageHeader} title="Changes" lead="What operators have done through the console and the API." />
  <${Card} flush>
    <${Paged} resource="audit" empty=${html`<${Empty} title="No changes yet">Each one is recorded here with its author.<//>`}>
      ${(entries) => html`<${Table} columns=${COLUMNS} rows=${entries} />`}
    <//>
  <//>`;
