import { html } from '../../lib/html.js';
import { api } from '../../lib/api.js';
import { ActionButton, DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { Card, Chip, Empty, Paged, SubjectLink, Table, Time } from '../../lib/ui.js';

function Assign({ subject, onDone, onCancel }) {
  const [values, bind] = useFields({ subject });
  return html`<${Form} submit="Assign" onCancel=${onCancel} onSubmit=${() => api('POST', 'reviews/assign', values).then(onDone).then(onCancel)}>
    <${Field} label="Owner" hint="As the notifier names people: in Slack, a member id." required ...${bind('assignee')} />
  <//>`;
}

const columns = (reload) => [
  ['Subject', ({ subject }) => html`<strong><${SubjectLink} subject=${subject} /></strong>`],
  ['Status', ({ status }) => html`<${Chip} value=${status} />`],
  ['Owner', ({ assignee }) => assignee],
  ['Changed', ({ changedAt, changedBy }) => html`<${Time} at=${changedAt} /> ${changedBy && html`<small>by ${changedBy}</small>`}`],
  ['', ({ subject, status }) => status === 'unresolved' && html`<div class="row end">
    <${DialogButton} label="Assign…" kind="quiet" title="Assign ${subject}">${(close) => html`<${Assign} subject=${subject} onDone=${reload} onCancel=${close} />`}<//>
    <${ActionButton} kind="quiet" onClick=${() => api('POST', 'reviews/resolve', { subject }).then(reload)}>Resolve<//>
  </div>`],
];

export default () => html`<${Card} flush>
  <${Paged} resource="reviews" empty=${html`<${Empty} title="Nothing is flagged">A ticket shows here once an alert about it has been posted.<//>`}>
    ${(reviews, reload) => html`<${Table} columns=${columns(reload)} rows=${reviews.map((review) => ({ ...review, id: review.subject }))} />`}
  <//>
<//>`;
