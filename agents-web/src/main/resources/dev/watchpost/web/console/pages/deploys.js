import { html, useContext } from '../lib/html.js';
import { Directory, path } from '../lib/api.js';
import { sentence } from '../lib/format.js';
import { AgentLink, Card, Empty, Paged, PageHeader, Table, Time } from '../lib/ui.js';

function Remedy({ entry }) {
  const known = useContext(Directory).get(entry.agent);
  if (!known) return 'It has been deleted since.';
  const page = path`#/${known.kind}s/${entry.agent}`;
  return entry.action.startsWith('overwrote')
    ? html`The edit is still in <a href=${known.kind === 'agent' ? `${page}/history` : page}>its history</a>. Put it in the file to keep it.`
    : html`Bring the file back, or <a href=${page}>decide what becomes of it</a>.`;
}

const what = (entry) => html`<span class="prose">${sentence(entry.action)} ${entry.target}</span>`;
const WHOSE = ['Of', (entry) => entry.agent && html`<${AgentLink} slug=${entry.agent} />`];
const WHEN = ['When', (entry) => html`<${Time} at=${entry.time} />`];

const CONFLICT_COLUMNS = [['The deploy', what], WHOSE, ['What to do', (entry) => html`<p><${Remedy} entry=${entry} /></p>`], WHEN];
const HISTORY_COLUMNS = [['Change', what], WHOSE, ['By', (entry) => entry.author], WHEN];

const Entries = ({ title, resource, columns, empty: [heading, explanation] }) => html`<${Card} title=${title} flush>
  <${Paged} resource=${resource} empty=${html`<${Empty} title=${heading}>${explanation}<//>`}>${(entries) => html`<${Table} columns=${columns} rows=${entries} />`}<//>
<//>`;

export default () => html`
  <${PageHeader} title="Deploys" lead="A deploy brings the host's agent and workflow files into the store, where operators may have edited them too." />
  <${Entries} title="Conflicts" resource="deploy-conflicts" columns=${CONFLICT_COLUMNS}
    empty=${['No conflicts', 'No file is missing, and no deploy has overwritten an edit in the last week.']} />
  <${Entries} title="History" resource="deploys" columns=${HISTORY_COLUMNS} empty=${['No deploys yet', 'A file shows here when it is new, has changed or is gone.']} />`;
