import { html, useState } from '../../lib/html.js';
import { api, path, useEveryItem } from '../../lib/api.js';
import { filledIn, sentence } from '../../lib/format.js';
import { ActionButton, AgentField, DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { Steady } from '../../lib/steady.js';
import { AgentLink, Card, Empty, Loaded, Notice, SubjectLink, Table, Time } from '../../lib/ui.js';

const LENGTHS = [['1h', 'An hour'], ['8h', 'Eight hours'], ['24h', 'A day'], ['168h', 'A week'], ['720h', '30 days']];

const coverage = ({ agent, tag, subject }) =>
  `${tag?.trim() ? `“${tag.trim()}” alerts` : 'all alerts'} of ${agent || 'every agent'} on ${subject?.trim() ? `ticket ${subject.trim()} only` : 'every ticket'}`;

function SilenceForm({ scope, onSaved, onClose }) {
  const [values, bind, , draft] = useFields({ ...scope, for: '24h' }, `silence/${JSON.stringify(scope)}`);
  return html`<${Form} submit="Silence" draft=${draft} onCancel=${onClose} onSubmit=${() => api('POST', 'silences', filledIn(values)).then(onSaved).then(onClose)}>
    <${Notice} tone=${values.subject?.trim() ? 'plain' : 'warn'}>
      <p>This holds back ${coverage(values)}. What it holds back stays untagged, so it can be alerted on afterwards.</p>
    <//>
    <${AgentField} none="Any agent" ...${bind('agent')} />
    <div class="fields"><${Field} label="Tag" code ...${bind('tag')} /><${Field} label="Subject" ...${bind('subject')} /></div>
    <${Field} label="For" options=${LENGTHS} ...${bind('for')} />
    <${Field} label="Reason" ...${bind('reason')} />
  <//>`;
}

export const NewSilence = ({ label, kind, ...form }) =>
  html`<${DialogButton} label=${label} kind=${kind} title="Silence alerts">${(close) => html`<${SilenceForm} ...${form} onClose=${close} />`}<//>`;

export default function Silences() {
  const silences = useEveryItem('silences', 10);
  const [made, setMade] = useState(0);
  const added = () => silences.reload().then(() => setMade(made + 1));
  const columns = [
    ['Agent', ({ agent }) => (agent ? html`<${AgentLink} slug=${agent} />` : 'Any agent')],
    ['Tag', ({ tag }) => (tag ? html`<code>${tag}</code>` : 'Any')],
    ['Subject', ({ subject }) => (subject ? html`<${SubjectLink} subject=${subject} />` : 'Any')],
    ['Until', ({ until, gone }) => (gone ? 'Ended' : html`<${Time} at=${until} />`)],
    ['Why', ({ reason, author, warnings }) => html`${reason} <small>by ${author}</small>
      ${warnings.map((warning) => html`<${Notice} tone="warn">${sentence(warning)}<//>`)}`],
    ['', ({ id }) => html`<${ActionButton} kind="quiet" onClick=${() => api('DELETE', path`silences/${id}`).then(silences.reload)}>Lift<//>`, 'figure'],
  ];
  return html`<${Card} title="In force" flush aside=${html`<${NewSilence} label="New silence" onSaved=${added} />`}>
    <${Loaded} of=${silences}>${(all) => html`
      <${Steady} key=${made} firm items=${all} empty=${html`<${Empty} title="Nothing is silenced">A silence holds back some alerts for a while, as during a known incident.<//>`}>
        ${(shown) => html`<${Table} columns=${columns} rows=${shown} />`}
      <//>`}<//>
  <//>`;
}
