import { html } from '../../lib/html.js';
import { api, withQuery } from '../../lib/api.js';
import { subjectOf } from '../../lib/format.js';
import { ActionButton, ConfirmButton, DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { AgentLink, Card, Chip, Empty, go, Paged, SubjectLink, Table, Time } from '../../lib/ui.js';

function Assign({ subject, onDone, onCancel }) {
  const [values, bind, , draft] = useFields({ subject }, `assign/${subject}`);
  return html`<${Form} submit="Assign" draft=${draft} onCancel=${onCancel} onSubmit=${() => api('POST', 'reviews/assign', values).then(onDone).then(onCancel)}>
    <${Field} label="Owner" hint="As the notifier names people: in Slack, a member id." required ...${bind('assignee')} />
  <//>`;
}

const Ticket = ({ subject, alerts }) => html`<strong><${SubjectLink} subject=${subject} /></strong>
  ${alerts.map(({ title, body, agent }) => html`<p>${title} <small>from <${AgentLink} slug=${agent} /></small></p><p class="muted clipped">${body}</p>`)}`;

/** The buttons that do not apply keep their room, so that a press moves nothing. */
function FollowUp({ subject, status, reload }) {
  const post = (action) => api('POST', `reviews/${action}`, { subject }).finally(reload);
  const open = status === 'unresolved';
  return html`<div class="row end follow-up">
    <span class=${open && 'gone'}><${ConfirmButton} label="Reopen" kind="quiet" title="Reopen ${subject}?" onConfirm=${() => post('reopen')}>
      It counts as unresolved again. Nothing is posted, and its messages still say that it was resolved.
    <//></span>
    <span class=${!open && 'gone'}>
      <${DialogButton} label="Assign…" kind="quiet" title="Assign ${subject}">${(close) => html`<${Assign} subject=${subject} onDone=${reload} onCancel=${close} />`}<//>
      <${ActionButton} kind="quiet" onClick=${() => post('resolve')}>Resolve<//>
    </span>
  </div>`;
}

const columns = (reload) => [
  ['Ticket', (review) => html`<${Ticket} ...${review} />`, 'half'],
  ['Status', ({ status, gone }) => (gone ? html`<${Chip} tone="plain">Changed<//>` : html`<${Chip} value=${status} />`)],
  ['Owner', ({ assignee }) => assignee ?? html`<span class="muted">Nobody</span>`],
  ['Changed', ({ changedAt, changedBy }) => html`<${Time} at=${changedAt} /><br /><small>by ${changedBy ?? 'an alert'}</small>`],
  ['', (review) => html`<${FollowUp} ...${review} reload=${reload} />`, 'nowrap'],
];

function Search({ subject, status }) {
  const [typed, bind] = useFields({ subject });
  const filter = (change) => go(withQuery('/alerts/subjects', { subject: subjectOf(typed.subject), status, ...change }));
  const search = (event) => {
    event.preventDefault();
    filter();
  };
  return html`<form class="row bottom" role="search" onSubmit=${search}>
    <${Field} label="Status" options=${[['', 'Any status'], 'unresolved', 'resolved']} value=${status} onChange=${(value) => filter({ status: value })} />
    <${Field} label="Ticket id" type="search" ...${bind('subject')} />
    <button>Find</button>
  </form>`;
}

export default function Subjects({ query: { subject, status } }) {
  const empty = html`<${Empty} title=${subject || status ? 'No flagged ticket matches' : 'Nothing is flagged'}>A ticket shows here once an alert about it has been posted.<//>`;
  return html`
    <${Search} key=${subject} subject=${subject} status=${status} />
    <${Card} flush>
      <${Paged} resource=${withQuery('reviews', { subject, status })} refresh=${10} firm idOf=${(review) => review.subject} empty=${empty}>
        ${(reviews, reload) => html`<${Table} columns=${columns(reload)} rows=${reviews.map((review) => ({ ...review, id: review.subject }))} />`}
      <//>
    <//>`;
}
