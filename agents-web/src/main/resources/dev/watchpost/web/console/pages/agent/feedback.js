import { html, useState } from '../../lib/html.js';
import { api, path, useGet, withQuery } from '../../lib/api.js';
import { filledIn, percent, subjectOf, ZONE } from '../../lib/format.js';
import { DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { Card, Empty, Loaded, Paged, SubjectLink, Table, Time } from '../../lib/ui.js';
import { FIGURES, usePrecision, WeeklyPrecision } from '../feedback/precision.js';
import { canBeRated, Rate } from '../feedback/rate.js';
import Ratings from '../feedback/ratings.js';

function Miss({ agent, onSaved, onClose }) {
  const { watch = [], flags = [] } = agent.definition;
  const tags = [...new Set([...watch.map((query) => query.tag), ...flags])];
  const [values, bind, , draft] = useFields({ tag: tags[0] }, `agent/${agent.slug}/miss`);
  const report = () => api('POST', path`agents/${agent.slug}/misses`, filledIn({ ...values, subject: subjectOf(values.subject) }));
  return html`<${Form} submit="Report" draft=${draft} onCancel=${onClose} onSubmit=${() => report().then(onClose).then(onSaved)}>
    <${Field} label="Ticket" hint="The id of a ticket that should have had an alert" required ...${bind('subject')} />
    <${Field} label="Tag" required options=${tags.length ? tags.map((tag) => [tag, tag]) : undefined} ...${bind('tag')} />
    <${Field} label="Why?" ...${bind('reason')} />
  <//>`;
}

const RecentAlerts = ({ slug, onRated }) => html`<${Card} title="Recent alerts" flush>
  <${Paged} resource=${withQuery('alerts', { agent: slug })} size=${8} empty=${html`<${Empty} title="No alerts yet">Those raised in shadow can be rated too.<//>`}>
    ${(alerts) => html`<ul class="list">${alerts.map((alert) => html`<li key=${alert.id}>
      <p class="grow">${alert.title} ${alert.subject && html`<small><${SubjectLink} subject=${alert.subject} /></small>`}</p>
      ${canBeRated(alert) && html`<${Rate} alert=${alert} onRated=${onRated} />`}
      <${Time} at=${alert.createdAt} />
    </li>`)}</ul>`}
  <//>
<//>`;

function Breakdown({ figures }) {
  const rows = [
    { ...figures, label: 'All' },
    ...figures.tags.map((part) => ({ ...part, label: html`Tag <code>${part.tag}</code>` })),
    ...figures.versions.map((part) => ({ ...part, label: `Version ${part.version}` })),
  ];
  return html`<${Card} flush><${Table} columns=${[['In these weeks', (row) => row.label], ...FIGURES]} rows=${rows} /><//>`;
}

export default function Feedback({ agent }) {
  const weeks = useGet(withQuery(path`agents/${agent.slug}/precision`, { zone: ZONE }));
  const precision = usePrecision();
  const [additions, setAdditions] = useState(0);
  const recount = () => Promise.all([weeks.reload(), precision.reload()]);
  const added = () => recount().then(() => setAdditions((earlier) => earlier + 1));
  const target = agent.definition.min_precision;
  const miss = html`<${DialogButton} label="Report a miss">${(close) => html`<${Miss} agent=${agent} onSaved=${added} onClose=${close} />`}<//>`;
  return html`
    <${Loaded} of=${precision}>${({ items, minRated }) => html`
      <${Card} title="Precision by week">
        <${Loaded} of=${weeks}>${(loaded) => html`<${WeeklyPrecision} weeks=${loaded.items} target=${target} />`}<//>
        <small>
          The share of rated alerts that were useful, with its 95% interval. A hollow dot has fewer than ${minRated} ratings.
          ${target > 0 && ` The dashed line is the agent's least precision, ${percent(target)}.`}
        </small>
      <//>
      ${items.filter((figures) => figures.agent === agent.slug).map((figures) => html`<${Breakdown} figures=${figures} />`)}`}<//>
    <${RecentAlerts} slug=${agent.slug} onRated=${added} />
    <${Ratings} key=${additions} agent=${agent.slug} aside=${miss} onChange=${recount} />`;
}
