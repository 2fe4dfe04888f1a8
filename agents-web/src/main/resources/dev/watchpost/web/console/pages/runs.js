import { html } from '../lib/html.js';
import { withQuery } from '../lib/api.js';
import { AgentField, Field } from '../lib/forms.js';
import { Card, go, PageHeader } from '../lib/ui.js';
import RunTable from './run/table.js';

const STATUSES = ['queued', 'running', 'blocked_for_review', 'blocked_for_workflow', 'succeeded', 'failed', 'cancelled'];

export default function Runs({ query: { agent, status } }) {
  const filter = (change) => go(withQuery('/runs', { agent, status, ...change }));
  return html`
    <${PageHeader} title="Runs">
      <${AgentField} none="All agents" value=${agent} onChange=${(value) => filter({ agent: value })} />
      <${Field} label="Status" options=${[['', 'Any status'], ...STATUSES]} value=${status} onChange=${(value) => filter({ status: value })} />
    <//>
    <${Card} flush><${RunTable} filter=${{ agent, status }} /><//>`;
}
