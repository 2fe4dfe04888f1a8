import { html } from '../../lib/html.js';
import { api, path, useEveryItem } from '../../lib/api.js';
import { filledIn } from '../../lib/format.js';
import { ActionButton, AgentField, DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { AgentLink, Card, Empty, Loaded, SubjectLink, Table, Time } from '../../lib/ui.js';

const LENGTHS = [['1h', 'An hour'], ['8h', 'Eight hours'], ['24h', 'A day'], ['168h', 'A week'], ['720h', '30 days']];

function SilenceForm({ scope, onSaved, onClose }) {
  const [values, bind] = useFields({ ...scope, for: '24h' });
  return html`<${Form} submit="Silence" onCancel=${onClose} onSubmit=${() => api('POST', 'silences', filledIn(values)).then(onSaved).then(onClose)}>
    <p class="muted">Alerts that match all that you fill in are not raised. Their tickets stay untagged, so they can be alerted on afterwards.</p>
    <${AgentField} none="Any agent" ...${bind('agent')} />
    <div class="fields"><${Field} label="Tag" code ...${bind('tag')} /><${Field} label="Subject" ...${bind('subject')} /></div>
    <${Field} label="For" options=${LENGTHS} ...${bind('for')} />
    <${Field} label="Reason" ...${bind('reason')} />
  <//>`;
}

export const NewSilence = ({ label, kind, ...form }) =>
  html`<${DialogButton} label=${label} kind=${kind} title="Silence alerts">${(close) => html`<${SilenceForm} ...${form} onClose=${close} />`}<//>`;

export default function Silences() {
  const silences = useEveryItem('silences');
  const columns = [
    ['Agent', ({ agent }) => (agent ? html`<${AgentLink} slug=${agent} />` : 'Any agent')],
    ['Tag', ({ tag }) => (tag ? html`<code>${tag}</code>` : 'Any')],
    ['Subject', ({ subject }) => (subject ? html`<${SubjectLink} subject=${subject} />` : 'Any')],
    ['Until', ({ until }) => html`<${Time} at=${until} />`],
    ['Why', ({ reason, author }) => html`${reason} <small>by ${author}</small>`],
    ['', ({ id }) => html`<${ActionButton} kind="quiet" onClick=${() => api('DELETE', path`silences/${id}`).then(silences.reload)}>Lift<//>`, 'figure'],
  ];
  return html`<${Card} title="In force" flush aside=${html`<${NewSilence} label="New silence" onSaved=${silences.reload} />`}>
    <${Loaded} of=${silences}>${(all) => all.length
      ? html`<${Table} columns=${columns} rows=${all} />`
      : html`<${Empty} title="Nothing is silenced">A silence holds back some alerts for a while, as during a known incident.<//>`}<//>
  <//>`;
}
