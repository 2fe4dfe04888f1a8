import { html } from '../lib/html.js';
import { withQuery } from '../lib/api.js';
import { Card, Empty, Paged, PageHeader, Tabs } from '../lib/ui.js';
import Approval from './approvals/approval.js';

const STATES = { pending: 'Waiting', approved: 'Approved', rejected: 'Rejected', expired: 'Expired', withdrawn: 'Withdrawn' };

const href = (state) => `#/approvals?state=${state}`;

export default function Approvals({ query: { state = 'pending' } }) {
  const empty = html`<${Card}><${Empty} title=${state === 'pending' ? 'Nothing is waiting' : 'None yet'}>Work that needs a person's approval shows here.<//><//>`;
  return html`
    <${PageHeader} title="Review queue" lead="Work that waits until a person approves it." />
    <${Tabs} current=${href(state)} tabs=${Object.entries(STATES).map(([name, label]) => [href(name), label])} />
    <${Paged} resource=${withQuery('approvals', { state })} size=${10} refresh=${5} firm empty=${empty}>
      ${(approvals, reload) => approvals.map((approval) => html`<${Approval} key=${approval.id} approval=${approval} onDecided=${reload} />`)}
    <//>`;
}
