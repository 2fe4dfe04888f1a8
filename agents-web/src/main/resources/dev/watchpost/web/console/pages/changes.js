import { html } from '../lib/html.js';
import { sentence, shortIds } from '../lib/format.js';
import { AgentLink, Card, Empty, Paged, PageHeader, RunLink, SubjectLink, Table, Time } from '../lib/ui.js';

/** A target may begin with a subject, or with an id that the words after it make needless. */
function Target({ action, target, subject, agent }) {
  const text = target.replace(/^[0-9a-f]{32}: /, '');
  const at = subject ? (text.startsWith(subject) ? 0 : text.lastIndexOf(subject)) : -1;
  if (at >= 0) return html`${at ? text.slice(0, at) : 'on '}<${SubjectLink} subject=${subject} />${text.slice(at + subject.length)}`;
  if (/^(started|cancelled) run$/.test(action)) return html`<${RunLink} id=${target}>${shortIds(target)}<//>`;
  return target !== agent && html`<span class="muted" title=${target}>${shortIds(text)}</span>`;
}

const COLUMNS = [
  ['Change', (entry) => html`${sentence(entry.action)} <${Target} ...${entry} />`],
  ['Agent', (entry) => entry.agent && html`<${AgentLink} slug=${entry.agent} />`],
  ['By', (entry) => entry.author],
  ['When', (entry) => html`<${Time} at=${entry.time} />`],
];

export default () => html`
  <${PageHeader} title="Changes" lead="What operators, deploys and the host have changed." />
  <${Card} flush>
    <${Paged} resource="audit" empty=${html`<${Empty} title="No changes yet">Each one is recorded here with its author.<//>`}>
      ${(entries) => html`<${Table} columns=${COLUMNS} rows=${entries} />`}
    <//>
  <//>`;
