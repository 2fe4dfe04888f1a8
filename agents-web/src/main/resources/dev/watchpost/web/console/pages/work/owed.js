import { html } from '../../lib/html.js';
import { api, path, withQuery } from '../../lib/api.js';
import { count, readable, shortTime, words } from '../../lib/format.js';
import { ConfirmButton } from '../../lib/forms.js';
import { AgentLink, Card, Chip, Empty, Paged, RunLink, SubjectLink } from '../../lib/ui.js';

const EMPTY = {
  parked: ['Nothing is parked', 'Work is parked when only a person can mend its cause, or when trying again has not helped.'],
  waiting: ['Nothing is waiting for a retry', 'After a failure that may pass, work is tried again by itself.'],
};

const MAY_REPEAT = 'An irreversible call whose outcome was unknown may be made again, so check that first.';

function Piece({ work, decide }) {
  const about = work.subject ? `the work on ${work.subject}` : 'this work';
  return html`<li class=${work.gone && 'gone'}><div class="grow stack tight">
    <div class="row">
      <h3><${AgentLink} slug=${work.agent} />${work.subject && html`, about <${SubjectLink} subject=${work.subject} />`}</h3>
      <span class="grow"><${Chip} tone=${work.state === 'parked' ? 'bad' : 'warn'}>${words(work.reason)}<//></span>
      <div class="row">
        <${ConfirmButton} label="Retry" title="Try ${about} now?" onConfirm=${() => decide(path`owed/${work.id}/retry`)}>${MAY_REPEAT}<//>
        <${ConfirmButton} label="Dismiss" title="Give up ${about}?" danger onConfirm=${() => decide(path`owed/${work.id}/dismiss`)}>
          It is not tried again, so an alert that it would have raised may never come.
        <//>
      </div>
    </div>
    <p>${readable(work.detail)}</p>
    <small>
      Owed since ${shortTime(work.since)} · ${count(work.attempts, 'attempt')}${work.nextAttempt && ` · next at ${shortTime(work.nextAttempt)}`}
      ${' · '}<${RunLink} id=${work.runId}>Last run<//>
    </small>
  </div></li>`;
}

function Cause({ cause, pieces, decide }) {
  const reach = 'This reaches all work with this cause, parked or waiting, and on other pages too.';
  const actions = html`
    <${ConfirmButton} label="Retry all" kind="quiet" title="Try all of “${cause}” now?" onConfirm=${() => decide('owed/retry', { cause })}>${reach} ${MAY_REPEAT}<//>
    <${ConfirmButton} label="Dismiss all" kind="quiet" title="Give up all of “${cause}”?" danger onConfirm=${() => decide('owed/dismiss', { cause })}>
      ${reach} Alerts that it would have raised may never come.
    <//>`;
  return html`<${Card} title=${cause.replaceAll('_', ' ')} aside=${actions} flush>
    <ul class="list">${pieces.map((work) => html`<${Piece} key=${work.id} work=${work} decide=${decide} />`)}</ul>
  <//>`;
}

export default function Owed({ state, onChange }) {
  const [title, explanation] = EMPTY[state];
  const empty = html`<${Card}><${Empty} title=${title}>${explanation}<//><//>`;
  return html`<${Paged} resource=${withQuery('owed', { state })} refresh=${5} empty=${empty}>${(all, reload) => {
    const decide = (resource, body) => api('POST', resource, body).finally(() => Promise.all([reload(), onChange()]));
    return html`<div class="stack">
      ${[...Map.groupBy(all, (work) => work.cause)].map(([cause, pieces]) => html`<${Cause} key=${cause} cause=${cause} pieces=${pieces} decide=${decide} />`)}
    </div>`;
  }}<//>`;
}
