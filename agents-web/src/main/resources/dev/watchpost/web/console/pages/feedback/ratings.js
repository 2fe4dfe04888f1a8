import { html, useContext } from '../../lib/html.js';
import { api, path, Session, withQuery } from '../../lib/api.js';
import { words } from '../../lib/format.js';
import { ConfirmButton } from '../../lib/forms.js';
import { AgentLink, Card, Empty, Paged, SubjectLink, Time } from '../../lib/ui.js';
import { Rating } from './rate.js';

function Rated({ rated, onChange }) {
  const { user } = useContext(Session);
  const withdraw = () => api('DELETE', path`alerts/${rated.id}/rating`).then(onChange);
  return html`<li class=${rated.gone && 'gone'}><div class="grow stack tight">
    <div class="row"><h3 class="grow">${rated.title || 'No alert was raised'}</h3><${Rating} value=${rated.rating} /><${Time} at=${rated.at} /></div>
    <small><${AgentLink} slug=${rated.agent} />, version ${rated.version}, <code>${rated.tag}</code>, about <${SubjectLink} subject=${rated.subject} /></small>
    ${rated.votes.map((vote) => html`<div class="row" key=${vote.person}>
      <p><strong>${vote.person}</strong>: ${words(vote.rating)}${vote.reason && `. ${vote.reason}`}</p>
      ${vote.person === user.name && html`<${ConfirmButton} label="Withdraw" kind="quiet" title="Withdraw your rating?" onConfirm=${withdraw}>It no longer counts.<//>`}
    </div>`)}
  </div></li>`;
}

/** What people said, of one agent or of all. */
export default function Ratings({ agent, aside, onChange }) {
  const empty = html`<${Empty} title="No ratings yet">People rate alerts in Slack, under Alerts, or on an agent's Feedback tab.<//>`;
  return html`<${Card} title="What people said" aside=${aside} flush>
    <${Paged} resource=${withQuery('feedback', { agent })} size=${10} empty=${empty}>${(all, reload) => html`<ul class="list">
      ${all.map((rated) => html`<${Rated} key=${rated.id} rated=${rated} onChange=${() => Promise.all([reload(), onChange()])} />`)}
    </ul>`}<//>
  <//>`;
}
